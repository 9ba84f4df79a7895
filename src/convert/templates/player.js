{{#pointer}}

// A press stays new for one step, and for the picture that shows it.
let clicked = 0;

// Tells the effect where the pointer is, in pixels from its top left, and whether it is held down.
function point(x, y, down) {
  if (down && !uniforms.u_pointer[3]) {
    uniforms.u_drag = [x, y, x, y];
    uniforms.u_clicks[0]++;
    clicked = 1;
  } else if (down) {
    uniforms.u_drag = [x, y, ...uniforms.u_drag.slice(2)];
  }
  uniforms.u_pointer = [x, y, 1, Number(down)];
}
Object.assign(uniforms, { u_pointer: [0, 0, 0, 0], u_drag: [0, 0, 0, 0], u_clicks: [0, 0] });
{{/pointer}}
{{#keys}}

// By key code. Its rows are: held, just pressed, and toggled by each press.
const keys = new Uint8Array(256 * 3);
addEventListener('keyup', (event) => { keys[event.keyCode] = 0; });
addEventListener('keydown', (event) => {
  if (event.repeat) return;
  keys[event.keyCode] = keys[256 + event.keyCode] = 255;
  keys[512 + event.keyCode] ^= 255;
});
{{/keys}}
{{#buffers}}

function sizeOf(pass) {
{{#sized}}
  return uniforms.u_canvas.map((whole, axis) => {
    const near = Math.round(pass.rect[axis] * whole);
    const far = Math.round((pass.rect[axis] + pass.rect[axis + 2]) * whole);
    return Math.max(1, Math.floor((far - near) * pass.factor[axis] + pass.extra[axis] + 1e-6));
  });
{{/sized}}
{{^sized}}
  return uniforms.u_canvas;
{{/sized}}
}
{{/buffers}}

function step(seconds) {
  uniforms.u_time = seconds;
{{#pointer}}
  [uniforms.u_clicks[1], clicked] = [clicked, 0];
{{/pointer}}
{{#keys}}
  uploadKeys();
  keys.fill(0, 256, 512);
{{/keys}}
{{#buffers}}
  passes.slice(0, -1).forEach(drawBuffer);
{{/buffers}}
}
{{#feedback}}

// Feedback advances in fixed steps. A slow machine skips time rather than fall further behind.
const stepsPerSecond = {{fps}};
const mostSteps = 4;
const mostStepsAtFirst = 300;
let lastStep = Infinity;
{{/feedback}}

// Draws all but the picture itself.
function playTo(seconds, size) {
{{#buffers}}
  const resized = String(size) !== String(uniforms.u_canvas);
{{/buffers}}
  uniforms.u_canvas = size;
{{#feedback}}
  const due = Math.max(0, Math.round(seconds * stepsPerSecond));
  let count = Math.min(due - lastStep, mostSteps);
  if (count < 0 || resized) {
    passes.slice(0, -1).forEach(makeBuffers);
    uniforms.u_step = -1;
    count = count < 0 ? Math.min(due + 1, mostStepsAtFirst) : 1;
  }
  for (; count > 0; count--) {
    uniforms.u_step++;
    step((due - count + 1) / stepsPerSecond);
  }
  lastStep = due;
  uniforms.u_time = seconds;
{{/feedback}}
{{^feedback}}
{{#buffers}}
  if (resized) passes.slice(0, -1).forEach(makeBuffers);
{{/buffers}}
  step(seconds);
{{/feedback}}
}
