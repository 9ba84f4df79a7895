// Plays an unconverted Shadertoy in WebGL, as gl_shadertoy.py does in OpenGL. It has no cube buffers.

const canvas = document.createElement('canvas');
const gl = canvas.getContext('webgl2', { antialias: false, preserveDrawingBuffer: true });
gl.getExtension('EXT_color_buffer_float');
gl.getExtension('OES_texture_float_linear');
const framebuffer = gl.createFramebuffer();

function link(fragment) {
  const vertex = `#version 300 es
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
  const program = gl.createProgram();
  for (const [type, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

// Without `texels`, it is a buffer.
function makeTexture({ target, shape: [depth, height, width], texels }) {
  const name = gl.createTexture();
  const bytes = texels ? Uint8Array.from(atob(texels), (letter) => letter.charCodeAt(0)) : null;
  const [inner, type] = bytes ? [gl.RGBA8, gl.UNSIGNED_BYTE] : [gl.RGBA32F, gl.FLOAT];
  const isVolume = target === gl.TEXTURE_3D;
  gl.bindTexture(target, name);
  if (isVolume) gl.texImage3D(target, 0, inner, width, height, depth, 0, gl.RGBA, type, bytes);
  for (let face = 0; !isVolume && face < depth; face++) {
    gl.texImage2D(target === gl.TEXTURE_2D ? target : gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, inner,
                  width, height, 0, gl.RGBA, type, bytes && bytes.subarray(4 * width * height * face));
  }
  return { name, target, size: [width, height, isVolume ? depth : 1], changed: true };
}

function bind({ channel, ctype, sampler, pair: [texture] }) {
  const { filter, wrap } = ctype === 'keyboard' ? { wrap: 'clamp' } : sampler;
  gl.activeTexture(gl.TEXTURE0 + channel);
  gl.bindTexture(texture.target, texture.name);
  if (filter === 'mipmap' && texture.changed) gl.generateMipmap(texture.target);
  texture.changed &&= filter !== 'mipmap';
  const smaller = { mipmap: gl.LINEAR_MIPMAP_LINEAR, linear: gl.LINEAR }[filter] ?? gl.NEAREST;
  const state = gl.createSampler();
  gl.samplerParameteri(state, gl.TEXTURE_MIN_FILTER, smaller);
  gl.samplerParameteri(state, gl.TEXTURE_MAG_FILTER, Math.min(smaller, gl.LINEAR));
  for (const axis of 'STR') {
    gl.samplerParameteri(state, gl[`TEXTURE_WRAP_${axis}`], wrap === 'clamp' ? gl.CLAMP_TO_EDGE : gl.REPEAT);
  }
  gl.bindSampler(channel, state);
}

function drawTab(tab, frame, values) {
  const place = (name) => gl.getUniformLocation(tab.program, name);
  gl.useProgram(tab.program);
  for (const unit of [0, 1, 2, 3]) {
    gl.uniform1i(place(`iChannel${unit}`), unit);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, null);
    const input = tab.inputs.find(({ channel }) => channel === unit);
    if (input) bind(input);
    gl.uniform3fv(place(`iChannelResolution[${unit}]`), input?.pair[0].size ?? [0, 0, 0]);
  }
  for (const [name, value] of Object.entries(values)) gl[`uniform${value.length}fv`](place(name), value);
  gl.uniform1i(place('iFrame'), frame);
  gl.bindFramebuffer(gl.FRAMEBUFFER, tab.pair ? framebuffer : null);
  if (tab.pair) {
    tab.pair.reverse()[0].changed = true;
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, tab.pair[0].name, 0);
  } else {
    gl.clear(gl.COLOR_BUFFER_BIT);
  }
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

export async function openShadertoy(name, { width, height, fps }) {
  Object.assign(canvas, { width, height });
  gl.viewport(0, 0, width, height);
  const tabs = await (await fetch(`${name}.json`)).json();
  const buffers = {};
  const pairOf = ({ id }) =>
    buffers[id] ??= [0, 1].map(() => makeTexture({ target: gl.TEXTURE_2D, shape: [1, height, width] }));
  for (const tab of tabs) {
    tab.program = link(tab.fragment);
    if (tab.type === 'buffer') tab.pair = pairOf(tab.outputs[0]);
    for (const input of tab.inputs) input.pair = input.texels ? [makeTexture(input)] : pairOf(input);
  }
  let iMouse = [0, 0, 0, 0];
  const point = (x, y) => { iMouse = [x, height - y, x, height - y]; };
  const draw = (seconds) => {
    const values = { iResolution: [width, height, 1], iMouse, iDate: [2000, 0, 1, seconds], iTime: [seconds],
                     iTimeDelta: [1 / fps], iFrameRate: [fps], iSampleRate: [44100] };
    for (const tab of tabs) drawTab(tab, Math.round(seconds * fps), values);
    iMouse[3] = -Math.abs(iMouse[3]);
  };
  return { page: window, canvas, point, draw };
}
