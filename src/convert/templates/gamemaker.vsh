// GameMaker's usual vertex shader, which also passes on the place in the room.
// Texture coordinates would not do: the engine fits them to a sprite's place on its page.
attribute vec3 in_Position;
attribute vec4 in_Colour;
attribute vec2 in_TextureCoord;

varying vec2 v_vTexcoord;
varying vec4 v_vColour;
varying vec2 v_vPosition;

void main() {
  gl_Position = gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION] * vec4(in_Position, 1.0);
  v_vTexcoord = in_TextureCoord;
  v_vColour = in_Colour;
  v_vPosition = in_Position.xy;
}
