-- Plays converted modules for engine_players.py, which describes plan.lua.
local plan = require("plan")
local frame

-- LÖVE cannot press a button itself, so these three answer from the plan.
function love.mouse.getPosition() return frame.x, frame.y end
function love.mouse.isDown(button) return button == 1 and frame.button end
function love.keyboard.isDown(key) return key == "left" and frame.left_arrow end

function love.errorhandler(message)
  print(message)
  os.exit(1)
end

function love.run()
  for _, name in ipairs(plan.names) do
    io.stderr:write("playing ", name, "\n")
    local effect = require(name .. "." .. name)
    local canvas = love.graphics.newCanvas(plan.width, plan.height)
    for index, now in ipairs(plan.frames) do
      frame = now
      love.graphics.setCanvas(canvas)
      love.graphics.clear(0, 0, 0, 1)
      effect.draw(0, 0, plan.width, plan.height, (index - 1) / plan.fps)
      love.graphics.setCanvas()
    end
    local file = io.open("drawing.png", "wb")
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
    os.rename("drawing.png", name .. ".png")
    package.loaded[name .. "." .. name] = nil
    collectgarbage()
  end
  os.exit(0)
end
