-- {{name}}, converted by Whorl for LÖVE 11.
--
--   local effect = require({{quoted_name}})
--
--   function love.draw()
--     effect.draw(0, 0, love.graphics.getWidth(), love.graphics.getHeight(), love.timer.getTime())
--   end

local effect = {}

-- These may be changed at any time.
effect.parameters = {
{{parameters}}}

-- In drawing order. The last draws the picture, and each of the others a canvas.
local passes = {
{{passes}}}
{{#pictures}}

local pictures = {
{{pictures}}}
local folder = ((...) or ""):gsub("%.", "/"):match("^(.*/)") or ""
{{/pictures}}

-- What the passes read, by name. Put an Image of your own here to replace a picture.
effect.textures = {}

local uniforms = {}

{{#textures}}
local function set_sampling(texture, options)
  texture:setFilter(options.filter == "nearest" and "nearest" or "linear")
  if options.filter == "mipmap" then texture:setMipmapFilter("linear") end
  texture:setWrap(options.wrap == "mirror" and "mirroredrepeat" or options.wrap)
  return texture
end

{{/textures}}
local quad

local function load()
  quad = love.graphics.newMesh({ { 0, 0, 0, 0 }, { 1, 0, 1, 0 }, { 1, 1, 1, 1 }, { 0, 1, 0, 1 } })
  for _, pass in ipairs(passes) do pass.program = love.graphics.newShader(pass.shader) end
{{#pictures}}
  for _, picture in ipairs(pictures) do
    local black = love.image.newImageData(1, 1, "rgba8", "\0\0\0\255")
    local source = picture.file == "" and black or folder .. picture.file
    local settings = { linear = true, mipmaps = picture.filter == "mipmap" }
    effect.textures[picture.name] = effect.textures[picture.name]
      or set_sampling(love.graphics.newImage(source, settings), picture)
  end
{{/pictures}}
end

local function draw_pass(pass, x, y, width, height)
  uniforms.u_resolution = { width, height }
  for _, values in ipairs({ effect.parameters, uniforms }) do
    for name, value in pairs(values) do
      if pass.program:hasUniform(name) then pass.program:send(name, value) end
    end
  end
  for _, input in ipairs(pass.inputs) do
    if pass.program:hasUniform(input.sampler) then
      pass.program:send(input.sampler, effect.textures[input.texture])
    end
  end
  love.graphics.setShader(pass.program)
  love.graphics.draw(quad, x, y, 0, width, height)
end
{{#pointer}}

local first_x, first_y
-- A press stays new for one step, and for the picture that shows it.
local clicked = 0

-- The pointer counts from when it first moves, and a press only if it begins on the effect.
local function read_pointer(x, y, width, height)
  local mouse_x, mouse_y = love.mouse.getPosition()
  first_x, first_y = first_x or mouse_x, first_y or mouse_y
  uniforms.u_pointer = uniforms.u_pointer or { 0, 0, 0, 0 }
  uniforms.u_drag = uniforms.u_drag or { 0, 0, 0, 0 }
  uniforms.u_clicks = uniforms.u_clicks or { 0, 0 }
  local held = love.mouse.isDown(1)
  if uniforms.u_pointer[3] == 0 and mouse_x == first_x and mouse_y == first_y and not held then
    return
  end
  local at_x, at_y = love.graphics.inverseTransformPoint(mouse_x, mouse_y)
  at_x, at_y = at_x - x, at_y - y
  local was_down = uniforms.u_pointer[4] == 1
  local down = held and (was_down or (at_x >= 0 and at_y >= 0 and at_x < width and at_y < height))
  uniforms.u_pointer = { at_x, at_y, 1, down and 1 or 0 }
  if down and not was_down then
    uniforms.u_drag = { at_x, at_y, at_x, at_y }
    uniforms.u_clicks[1], clicked = uniforms.u_clicks[1] + 1, 1
  elseif down then
    uniforms.u_drag[1], uniforms.u_drag[2] = at_x, at_y
  end
end
{{/pointer}}
{{#keys}}

-- By JavaScript's key codes. The texture's rows are: held, just pressed, and toggled by each press.
local key_names = {
  [8] = "backspace", [9] = "tab", [13] = "return", [16] = "lshift", [17] = "lctrl", [18] = "lalt",
  [27] = "escape", [32] = "space", [33] = "pageup", [34] = "pagedown", [35] = "end", [36] = "home",
  [37] = "left", [38] = "up", [39] = "right", [40] = "down", [45] = "insert", [46] = "delete",
}
for code = 48, 90 do key_names[code] = string.char(code):match("%w") and string.char(code):lower() end
local keys = love.image.newImageData(256, 3)

local function read_keys()
  for code, name in pairs(key_names) do
    local held = love.keyboard.isDown(name) and 1 or 0
    local pressed = held * (1 - keys:getPixel(code, 0))
    keys:setPixel(code, 0, held, 0, 0, 1)
    keys:setPixel(code, 1, pressed, 0, 0, 1)
    keys:setPixel(code, 2, math.abs(keys:getPixel(code, 2) - pressed), 0, 0, 1)
  end
  effect.textures.key_states = effect.textures.key_states
    or set_sampling(love.graphics.newImage(keys, { linear = true }), { filter = "nearest", wrap = "clamp" })
  effect.textures.key_states:replacePixels(keys)
end
{{/keys}}
{{#buffers}}

local function make_canvases(width, height)
  for index = 1, #passes - 1 do
    local pass = passes[index]
    local size = { width, height }
{{#sized}}
    for axis = 1, 2 do
      local near = math.floor(pass.rect[axis] * size[axis] + 0.5)
      local far = math.floor((pass.rect[axis] + pass.rect[axis + 2]) * size[axis] + 0.5)
      size[axis] = math.max(1, math.floor((far - near) * pass.factor[axis] + pass.extra[axis] + 1e-6))
    end
{{/sized}}
    local settings = {
      format = pass.floats and "rgba32f" or "rgba8",
      mipmaps = pass.filter == "mipmap" and "auto" or "none",
      dpiscale = 1,
    }
    local function make() return set_sampling(love.graphics.newCanvas(size[1], size[2], settings), pass) end
    effect.textures[pass.name] = make()
    pass.spare = pass.doubled and make() or effect.textures[pass.name]
  end
end

local function draw_canvases()
  love.graphics.push("all")
  love.graphics.reset()
  love.graphics.setBlendMode("replace", "premultiplied")
  for index = 1, #passes - 1 do
    local pass = passes[index]
    love.graphics.setCanvas(pass.spare)
    if not pass.keeps then love.graphics.clear() end
    draw_pass(pass, 0, 0, pass.spare:getDimensions())
    love.graphics.setCanvas()
    effect.textures[pass.name], pass.spare = pass.spare, effect.textures[pass.name]
  end
  love.graphics.pop()
end
{{/buffers}}
{{#feedback}}

-- Feedback advances in fixed steps. A slow machine skips time rather than fall further behind.
local steps_per_second = {{fps}}
local most_steps, most_steps_at_first = 4, 300
local last_step

local function play_to(seconds, width, height, resized)
  local due = math.max(0, math.floor(seconds * steps_per_second + 0.5))
  local count = last_step and math.min(due - last_step, most_steps) or -1
  if count < 0 or resized then
    make_canvases(width, height)
    uniforms.u_step = -1
    count = count < 0 and math.min(due + 1, most_steps_at_first) or 1
  end
  for step = due - count + 1, due do
    uniforms.u_step, uniforms.u_time = uniforms.u_step + 1, step / steps_per_second
{{#keys}}
    read_keys()
{{/keys}}
{{#pointer}}
    uniforms.u_clicks[2], clicked = clicked, 0
{{/pointer}}
    draw_canvases()
  end
  last_step = due
end
{{/feedback}}

function effect.draw(x, y, width, height, seconds)
  if not quad then load() end
{{#buffers}}
  local old = uniforms.u_canvas
  local resized = not old or old[1] ~= width or old[2] ~= height
  uniforms.u_canvas = { width, height }
{{/buffers}}
{{#pointer}}
  read_pointer(x, y, width, height)
{{/pointer}}
{{#feedback}}
  play_to(seconds, width, height, resized)
{{/feedback}}
  uniforms.u_time = seconds
{{^feedback}}
{{#pointer}}
  uniforms.u_clicks[2], clicked = clicked, 0
{{/pointer}}
{{#keys}}
  read_keys()
{{/keys}}
{{#buffers}}
  if resized then make_canvases(width, height) end
  draw_canvases()
{{/buffers}}
{{/feedback}}
  love.graphics.push("all")
  draw_pass(passes[#passes], x, y, width, height)
  love.graphics.pop()
end
{{shaders}}
return effect
