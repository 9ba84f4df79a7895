// {{name}}, converted by Whorl for three.js.
//
//   const effect = await createEffect(512, 512);
//   scene.add(effect.object);  // one unit high, facing +z
//   effect.update(seconds);    // before each frame
//
// `effect.parameters` and `effect.textures` may be changed at any time.
// To see {{name}}.html, serve this folder, for example with `python3 -m http.server`.

import * as THREE from 'three';

const vertexShader = `varying vec2 vUv;
void main() {
  vUv = uv;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

const beside = (file) => new URL(file, import.meta.url).href;
{{#textures}}

function sampling({ filter, wrap }) {
  const filters = { nearest: THREE.NearestFilter, linear: THREE.LinearFilter };
  const wraps = { repeat: THREE.RepeatWrapping, mirror: THREE.MirroredRepeatWrapping };
  return {
    minFilter: filters[filter] ?? THREE.LinearMipmapLinearFilter,
    magFilter: filters[filter] ?? THREE.LinearFilter,
    generateMipmaps: filter === 'mipmap',
    wrapS: wraps[wrap] ?? THREE.ClampToEdgeWrapping,
    wrapT: wraps[wrap] ?? THREE.ClampToEdgeWrapping,
  };
}
{{/textures}}

// The size, in pixels, gives the plane its shape and the shaders their resolution.
export async function createEffect(width, height) {
  const parameters = {
{{parameters}}  };

  // In drawing order. The last draws the plane, and each of the others a render target.
  const passes = [
{{passes}}  ];

  const uniforms = {};
  const textures = {};
{{#pictures}}
  const pictures = [
{{pictures}}  ];
  for (const picture of pictures) {
    const texture = picture.file
      ? await new THREE.TextureLoader().loadAsync(beside(picture.file))
      : new THREE.DataTexture(new Uint8Array([0, 0, 0, 255]));
    textures[picture.name] = Object.assign(texture, sampling(picture), { needsUpdate: true });
  }
{{/pictures}}
  for (const pass of passes) {
    const fragmentShader = await new THREE.FileLoader().loadAsync(beside(pass.shader));
    const names = [...pass.uniforms, ...pass.inputs.map((input) => input.sampler)];
    pass.material = new THREE.ShaderMaterial({
      vertexShader, fragmentShader, depthWrite: false,
      uniforms: Object.fromEntries(names.map((name) => [name, { value: null }])),
    });
  }

  function setUniforms(pass, size) {
    const values = { ...parameters, ...uniforms, u_resolution: size };
    for (const input of pass.inputs) values[input.sampler] = textures[input.texture];
    for (const [name, uniform] of Object.entries(pass.material.uniforms)) uniform.value = values[name];
    pass.material.uniformsNeedUpdate = true;
  }
{{#keys}}

  function uploadKeys() {
    textures.key_states ??= new THREE.DataTexture(keys.slice(), 256, 3, THREE.RedFormat);
    textures.key_states.image.data.set(keys);
    textures.key_states.needsUpdate = true;
  }
{{/keys}}
{{#buffers}}

  const quad = new THREE.Mesh(new THREE.PlaneGeometry(2, 2));
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  let renderer;

  function makeBuffers(pass) {
    const precise = renderer.extensions.has('OES_texture_float_linear') ? THREE.FloatType : THREE.HalfFloatType;
    const options = { ...sampling(pass), type: pass.floats ? precise : THREE.UnsignedByteType, depthBuffer: false };
    pass.targets?.forEach((target) => target.dispose());
    pass.targets = Array.from({ length: pass.doubled ? 2 : 1 },
                              () => new THREE.WebGLRenderTarget(...sizeOf(pass), options));
    pass.targets.forEach((target) => renderer.initRenderTarget(target));
    textures[pass.name] = pass.targets[0].texture;
  }

  function drawBuffer(pass) {
    setUniforms(pass, sizeOf(pass));
    quad.material = pass.material;
    renderer.setRenderTarget(pass.targets.reverse()[0]);
    if (!pass.keeps) renderer.clear();
    renderer.render(quad, camera);
    textures[pass.name] = pass.targets[0].texture;
  }
{{/buffers}}
{{player}}
  let time = 0;
  const picture = passes.at(-1);
  picture.material.transparent = true;
  const object = new THREE.Mesh(new THREE.PlaneGeometry(width / height, 1), picture.material);
{{#buffers}}
  object.onBeforeRender = (sceneRenderer) => {
    renderer = sceneRenderer;
    const { autoClear, xr: { enabled } } = renderer;
    const target = renderer.getRenderTarget();
    const clearing = [renderer.getClearColor(new THREE.Color()), renderer.getClearAlpha()];
    renderer.autoClear = renderer.xr.enabled = false;
    renderer.setClearColor(0, 0);
    playTo(time, [width, height]);
    renderer.setRenderTarget(target);
    renderer.setClearColor(...clearing);
    renderer.autoClear = autoClear;
    renderer.xr.enabled = enabled;
{{/buffers}}
{{^buffers}}
  object.onBeforeRender = () => {
    playTo(time, [width, height]);
{{/buffers}}
    setUniforms(picture, [width, height]);
  };

  const update = (seconds) => { time = seconds; };
{{#pointer}}
  return { object, update, parameters, textures, point };
{{/pointer}}
{{^pointer}}
  return { object, update, parameters, textures };
{{/pointer}}
}
