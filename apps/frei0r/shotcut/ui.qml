import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12
import Shotcut.Controls 1.0 as Shotcut

// MLT names the plug-in's parameters by number: 0 is the input, 1 the options, 2 to 5 the sliders.
Shotcut.KeyframableFilter {
    id: panel

    signal moved

    function showValues() {
        blockUpdate = true;
        moved();
        blockUpdate = false;
    }

    width: 350
    height: 220
    keyframableParameters: ["2", "3", "4", "5"]
    middleValues: [0.5, 0.5, 0.5, 0.5]

    Component.onCompleted: {
        if (filter.isNew) {
            filter.set("0", "@ripple");
            keyframableParameters.forEach(name => filter.set(name, 0.5));
        }
        showValues();
    }

    Connections {
        target: producer

        function onPositionChanged() {
            panel.showValues();
        }
    }

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: 8

        Repeater {
            model: ["A shader's full path, or @effect", "Options, such as --set speed:2 --slider radius"]

            TextField {
                id: field

                Layout.fillWidth: true
                placeholderText: modelData
                selectByMouse: true
                onEditingFinished: filter.set(String(index), text)

                Connections {
                    target: panel

                    function onMoved() {
                        if (!field.activeFocus)
                            field.text = filter.get(String(index));
                    }
                }
            }
        }

        Repeater {
            model: panel.keyframableParameters

            RowLayout {
                Label {
                    text: "Slider " + (index + 1)
                }

                Shotcut.SliderSpinner {
                    id: slider

                    minimumValue: 0
                    maximumValue: 1
                    stepSize: 0.001
                    decimals: 3
                    onValueChanged: panel.updateFilter(modelData, value, keys, panel.getPosition())
                }

                Shotcut.KeyframesButton {
                    id: keys

                    onToggled: panel.toggleKeyframes(checked, modelData, slider.value)
                }

                Connections {
                    target: panel

                    function onMoved() {
                        slider.value = filter.getDouble(modelData, panel.getPosition());
                        keys.checked = filter.keyframeCount(modelData) > 0;
                    }
                }
            }
        }

        Item {
            Layout.fillHeight: true
        }
    }
}
