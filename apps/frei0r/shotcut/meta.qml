import QtQuick 2.0
import org.shotcut.qml 1.0

Metadata {
    type: Metadata.Filter
    name: "Whorl"
    mlt_service: "frei0r.whorl"
    qml: "ui.qml"

    keyframes {
        allowAnimateIn: false
        allowAnimateOut: false
        parameters: [
            Parameter { name: "Slider 1"; property: "2"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Slider 2"; property: "3"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Slider 3"; property: "4"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Slider 4"; property: "5"; isCurve: true; minimum: 0; maximum: 1 }
        ]
    }
}
