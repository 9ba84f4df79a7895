local shader = love.graphics.newShader([[
extern number time;
extern number reach;

vec4 effect(vec4 color, Image picture, vec2 uv, vec2 pixel) {
  uv.x += reach * (1.0 - uv.y) * sin(3.14159265 * time);
  return color * Texel(picture, uv);
}
]])

shader:send("reach", 0.1)

return shader
