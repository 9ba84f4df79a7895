// A ShaderMaterial's fragment shader for each source, a module that makes the meshes, and a page.

#include <fmt/core.h>

#include "convert/edit.h"
#include "convert/port.h"

namespace whorl::convert {
namespace {

constexpr const char* module_form = R"(// {summary}
//
//   const effect = await createEffect(512, 512);
//   scene.add(effect.object);  // one unit high, facing +z
//   effect.update(seconds);    // before each frame
//
// To see {name}.html, serve this folder, for example with `python3 -m http.server`.

import * as THREE from 'three';

const vertexShader = `varying vec2 vUv;
void main() {{
  vUv = uv;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}}`;

const beside = (file) => new URL(file, import.meta.url).href;
const loadShader = (file) => new THREE.FileLoader().loadAsync(beside(file));
{texture_loader}
// The size, in pixels, gives the plane its shape and the edges their sharpness.
export async function createEffect(width, height) {{
{parameters}  const time = {{ value: 0 }};
  const plane = new THREE.PlaneGeometry(width / height, 1);
  const object = new THREE.Group();

  function addLayer(fragmentShader, values) {{
    const uniforms = {{ u_time: time, u_resolution: {{ value: [width, height] }} }};
    for (const [name, value] of Object.entries(values)) uniforms[name] = {{ value }};
    const mesh = new THREE.Mesh(plane, new THREE.ShaderMaterial({{
      vertexShader, fragmentShader, uniforms, transparent: true, depthWrite: false,
    }}));
    mesh.renderOrder = object.children.length;
    object.add(mesh);
  }}

{loads}{layers}
  return {{ object, update: (seconds) => {{ time.value = seconds; }} }};
}}
)";

constexpr const char* texture_loader = R"(
async function loadTexture(file, minFilter, wrap) {
  const texture = await new THREE.TextureLoader().loadAsync(beside(file));
  return Object.assign(texture, { minFilter, wrapS: wrap, wrapT: wrap });
}
)";

constexpr const char* page = R"(<!doctype html>
<meta charset="utf-8">
<title>{0}</title>
<body style="margin: 0; height: 100vh; display: grid; place-items: center; background: #141a26">
<script type="importmap">
  {{ "imports": {{ "three": "https://cdn.jsdelivr.net/npm/three@0.188.0/build/three.module.js" }} }}
</script>
<script type="module">
  import * as THREE from 'three';
  import {{ createEffect }} from './{0}.js';

  const renderer = new THREE.WebGLRenderer({{ alpha: true }});
  renderer.setSize(512, 512);
  document.body.append(renderer.domElement);

  const effect = await createEffect(512, 512);
  const scene = new THREE.Scene().add(effect.object);
  const camera = new THREE.OrthographicCamera(-0.5, 0.5, 0.5, -0.5, -1, 1);
  renderer.setAnimationLoop((milliseconds) => {{
    effect.update(milliseconds / 1000);
    renderer.render(scene, camera);
  }});
</script>
)";

std::string shader_file(const Source& source) { return source.name + ".frag"; }
std::string picture_file(const Sampler& sampler) { return sampler.texture + ".png"; }

std::string fragment_shader(const Source& source) {
  return after_uniforms(replaced(source.text, "gl_FragCoord.xy", "frag_coord()"),
                        R"(varying vec2 vUv;

// This pixel's place from the bottom left of the plane.
vec2 frag_coord() {
  return vUv * u_resolution;
}
)");
}

std::string load_files(const Design& design) {
  std::string text;
  for (const Source& source : design.sources) {
    text += fmt::format("  const {}Shader = await loadShader('{}');\n", source.identifier,
                        shader_file(source));
  }
  for (const Sampler& sampler : design.textures) {
    text += fmt::format("  const {}Texture = await loadTexture('{}', THREE.{}, THREE.{});\n",
                        sampler.texture, picture_file(sampler),
                        sampler.mipmapped ? "LinearMipmapLinearFilter" : "LinearFilter",
                        sampler.repeats ? "RepeatWrapping" : "ClampToEdgeWrapping");
  }
  return text;
}

std::string add_layer(const Design& design, const Layer& layer) {
  const Source& source = layer.source;
  std::string text =
      fmt::format("\n  // {}\n  addLayer({}Shader, {{\n", layer.name, source.identifier);
  for (const Sampler& sampler : source.samplers) {
    text += fmt::format("    {}: {}Texture,\n", sampler.name, sampler.texture);
    if (source.text.find(sampler.name + "Resolution") == std::string_view::npos) continue;
    text += fmt::format("    {0}Resolution: [{1}Texture.image.width, {1}Texture.image.height],\n",
                        sampler.name, sampler.texture);
  }
  if (source.reads_pointer) text += "    u_mouse: [0.0, 0.0], // in pixels from the bottom left\n";
  for (const Value& value : layer.values) {
    const std::string numbers = joined(value.components);
    text += fmt::format("    {}: {},{}\n", value.name,
                        value.components.size() > 1 ? "[" + numbers + "]" : numbers,
                        design.scene.empty() ? " // " + value.description : "");
  }
  return text + "  });\n";
}

std::string module_text(const Design& design) {
  std::string parameters;
  for (const Parameter& parameter : design.parameters) {
    parameters += fmt::format("  const {} = {}; // {}\n", parameter.name, *parameter.default_value,
                              range_and_description(parameter));
  }
  std::string layers;
  for (const Layer& layer : design.layers) layers += add_layer(design, layer);
  return fmt::format(fmt::runtime(module_form), fmt::arg("summary", design.summary),
                     fmt::arg("name", design.name),
                     fmt::arg("texture_loader", design.textures.empty() ? "" : texture_loader),
                     fmt::arg("parameters", parameters), fmt::arg("loads", load_files(design)),
                     fmt::arg("layers", layers));
}

}  // namespace

Port threejs_port(const Design& design) {
  Port port = shaders_and_pictures(design, {shader_file, picture_file, fragment_shader});
  port.instructions = design.name + ".js";
  port.texts[port.instructions] = module_text(design);
  port.texts[design.name + ".html"] = fmt::format(fmt::runtime(page), design.name);
  return port;
}

}  // namespace whorl::convert
