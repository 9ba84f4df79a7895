<?xml version="1.0"?>
<!DOCTYPE kpartgui>
<effect tag="frei0r.whorl" id="frei0r.whorl" type="video">
  <name>Whorl</name>
  <description>Runs a fragment shader, with no GPU</description>
  <author>Whorl</author>
  <parameter type="url" name="0" default="@ripple" filter="*|Shaders and scenes">
    <name>Shader, scene or @effect</name>
  </parameter>
  <parameter type="keywords" name="1" default="" paramlist="--set NAME:VALUE;--texture NAME:FILE;--slider NAME">
    <name>Options</name>
    <paramlistdisplay>Set a value,Bind a texture,Give the next slider a parameter</paramlistdisplay>
    <comment>Write a colon where the command line has an equals sign.</comment>
  </parameter>
  <parameter type="animated" name="2" default="0.5" min="0" max="1000" factor="1000">
    <name>Slider 1</name>
  </parameter>
  <parameter type="animated" name="3" default="0.5" min="0" max="1000" factor="1000">
    <name>Slider 2</name>
  </parameter>
  <parameter type="animated" name="4" default="0.5" min="0" max="1000" factor="1000">
    <name>Slider 3</name>
  </parameter>
  <parameter type="animated" name="5" default="0.5" min="0" max="1000" factor="1000">
    <name>Slider 4</name>
  </parameter>
</effect>
