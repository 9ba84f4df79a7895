// {{name}}, converted by Whorl for GameMaker 2023.2 or later.
//
{{steps}}// - Paste this into a script, and in a Draw event call
//     draw_{{identifier}}(x, y, 256, 256, current_time / 1000);

// Its parameters may be changed at any time, and so may the sprite of each picture.
global.{{identifier}} = {
  parameters: {
{{parameters}}  },
  pictures: [
{{pictures}}  ],
  // In drawing order. The last draws the picture, and each of the others a surface.
  passes: [
{{passes}}  ],
  uniforms: { u_canvas: [0, 0], u_pointer: [0, 0, 0, 0], u_drag: [0, 0, 0, 0], u_clicks: [0, 0] },
  clicked: 0, // A press stays new for one step, and for the picture that shows it.
  surfaces: {},
{{#feedback}}
  last_step: infinity,
{{/feedback}}
};

function draw_{{identifier}}(_x, _y, _width, _height, _seconds) {
  var _effect = global.{{identifier}};
  gpu_push_state();
{{#pointer}}
  {{identifier}}_read_pointer(mouse_x - _x, mouse_y - _y, _width, _height);
{{/pointer}}
{{#buffers}}
  var _fresh = {{identifier}}_make_surfaces(_width, _height);
{{/buffers}}
{{#feedback}}

  // Feedback advances in fixed steps. A slow machine skips time rather than fall further behind.
  var _steps_per_second = {{fps}}, _most_steps = 4, _most_steps_at_first = 300;
  var _due = max(0, floor(_seconds * _steps_per_second + 0.5));
  var _count = min(_due - _effect.last_step, _most_steps);
  if (_count < 0 || _fresh) {
    _effect.uniforms.u_step = -1;
    _count = _count < 0 ? min(_due + 1, _most_steps_at_first) : 1;
  }
  for (; _count > 0; _count--) {
    _effect.uniforms.u_step += 1;
    {{identifier}}_step((_due - _count + 1) / _steps_per_second);
  }
  _effect.last_step = _due;
  _effect.uniforms.u_time = _seconds;

{{/feedback}}
{{^feedback}}
  {{identifier}}_step(_seconds);
{{/feedback}}
  {{identifier}}_draw_pass(array_last(_effect.passes), _x, _y, _width, _height);
  gpu_pop_state();
}

function {{identifier}}_step(_seconds) {
  var _effect = global.{{identifier}};
  _effect.uniforms.u_time = _seconds;
{{#pointer}}
  _effect.uniforms.u_clicks[1] = _effect.clicked;
  _effect.clicked = 0;
{{/pointer}}
{{#keys}}
  {{identifier}}_read_keys();
{{/keys}}
{{#buffers}}
  gpu_push_state();
  gpu_set_blendenable(false);
  gpu_set_alphatestenable(false);
  for (var _i = 0; _i < array_length(_effect.passes) - 1; _i++) {
    var _pass = _effect.passes[_i];
    var _target = _pass.spare;
    surface_set_target(_target);
    if (!_pass.keeps) draw_clear_alpha(c_black, 0);
    {{identifier}}_draw_pass(_pass, 0, 0, surface_get_width(_target), surface_get_height(_target));
    surface_reset_target();
    _pass.spare = _effect.surfaces[$ _pass.name];
    _effect.surfaces[$ _pass.name] = _target;
  }
  gpu_pop_state();
{{/buffers}}
}

function {{identifier}}_set_uniforms(_shader, _values) {
  var _names = variable_struct_get_names(_values);
  for (var _i = 0; _i < array_length(_names); _i++) {
    var _value = _values[$ _names[_i]];
    var _uniform = shader_get_uniform(_shader, _names[_i]);
    if (_uniform != -1) shader_set_uniform_f_array(_uniform, is_array(_value) ? _value : [real(_value)]);
  }
}

// Gives a sampler its texture, with its size and its place on its page, and returns the texture.
function {{identifier}}_bind(_shader, _input) {
  var _effect = global.{{identifier}};
  var _texture = -1, _size = [1, 1], _area = [0, 0, 1, 1];
  if (variable_struct_exists(_effect.surfaces, _input.texture)) {
    var _surface = _effect.surfaces[$ _input.texture];
    _texture = surface_get_texture(_surface);
    _size = [surface_get_width(_surface), surface_get_height(_surface)];
    _area = texture_get_uvs(_texture);
  }
  for (var _i = 0; _i < array_length(_effect.pictures); _i++) {
    var _sprite = _effect.pictures[_i].file;
    if (_effect.pictures[_i].name != _input.texture) continue;
    _texture = sprite_get_texture(_sprite, 0);
    _size = [sprite_get_width(_sprite), sprite_get_height(_sprite)];
    _area = sprite_get_uvs(_sprite, 0);
  }
  var _stage = shader_get_sampler_index(_shader, _input.sampler);
  if (_stage != -1) {
    texture_set_stage(_stage, _texture);
    gpu_set_tex_filter_ext(_stage, _input.filter != "nearest");
  }
  var _values = {};
  _values[$ _input.sampler + "Resolution"] = _size;
  _values[$ _input.sampler + "Area"] = [_area[0], _area[1], _area[2], _area[3]];
  {{identifier}}_set_uniforms(_shader, _values);
  return { stage: _stage, texture: _texture };
}

function {{identifier}}_draw_pass(_pass, _x, _y, _width, _height) {
  var _effect = global.{{identifier}};
  shader_set(_pass.shader);
  _effect.uniforms.u_origin = [_x, _y];
  _effect.uniforms.u_resolution = [_width, _height];
  {{identifier}}_set_uniforms(_pass.shader, _effect.parameters);
  {{identifier}}_set_uniforms(_pass.shader, _effect.uniforms);
  // The shader does not read gm_BaseTexture, so a sampler may have its stage, which a draw sets.
  var _base = -1;
  for (var _i = 0; _i < array_length(_pass.inputs); _i++) {
    var _bound = {{identifier}}_bind(_pass.shader, _pass.inputs[_i]);
    if (_bound.stage == 0) _base = _bound.texture;
  }
  draw_primitive_begin_texture(pr_trianglestrip, _base);
  draw_vertex_texture(_x, _y, 0, 0);
  draw_vertex_texture(_x + _width, _y, 1, 0);
  draw_vertex_texture(_x, _y + _height, 0, 1);
  draw_vertex_texture(_x + _width, _y + _height, 1, 1);
  draw_primitive_end();
  shader_reset();
}
{{#buffers}}

function {{identifier}}_make_surface(_pass, _size) {
  var _surface = surface_create(_size[0], _size[1], _pass.floats ? surface_rgba32float : surface_rgba8unorm);
  surface_set_target(_surface);
  draw_clear_alpha(c_black, 0);
  surface_reset_target();
  return _surface;
}

// Returns whether they are new. The system may drop a surface at any time.
function {{identifier}}_make_surfaces(_width, _height) {
  var _effect = global.{{identifier}};
  var _count = array_length(_effect.passes) - 1;
  var _whole = array_equals(_effect.uniforms.u_canvas, [_width, _height]);
  for (var _i = 0; _i < _count && _whole; _i++) {
    _whole = surface_exists(_effect.passes[_i].spare) && surface_exists(_effect.surfaces[$ _effect.passes[_i].name]);
  }
  if (_whole) return false;
  _effect.uniforms.u_canvas = [_width, _height];
  for (var _i = 0; _i < _count; _i++) {
    var _pass = _effect.passes[_i];
    if (variable_struct_exists(_pass, "spare")) {
      if (surface_exists(_pass.spare)) surface_free(_pass.spare);
      if (surface_exists(_effect.surfaces[$ _pass.name])) surface_free(_effect.surfaces[$ _pass.name]);
    }
  }
  for (var _i = 0; _i < _count; _i++) {
    var _pass = _effect.passes[_i];
    var _size = [_width, _height];
{{#sized}}
    for (var _axis = 0; _axis < 2; _axis++) {
      var _near = floor(_pass.rect[_axis] * _size[_axis] + 0.5);
      var _far = floor((_pass.rect[_axis] + _pass.rect[_axis + 2]) * _size[_axis] + 0.5);
      _size[_axis] = max(1, floor((_far - _near) * _pass.factor[_axis] + _pass.extra[_axis] + 0.000001));
    }
{{/sized}}
    _effect.surfaces[$ _pass.name] = {{identifier}}_make_surface(_pass, _size);
    _pass.spare = _pass.doubled ? {{identifier}}_make_surface(_pass, _size) : _effect.surfaces[$ _pass.name];
  }
  return true;
}
{{/buffers}}
{{#pointer}}

// A press counts only if it begins on the effect.
function {{identifier}}_read_pointer(_x, _y, _width, _height) {
  var _uniforms = global.{{identifier}}.uniforms;
  var _inside = point_in_rectangle(_x, _y, 0, 0, _width, _height);
  var _was_down = _uniforms.u_pointer[3] > 0;
  var _down = mouse_check_button(mb_left) && (_was_down || _inside);
  if (_down && !_was_down) {
    _uniforms.u_drag = [_x, _y, _x, _y];
    _uniforms.u_clicks[0] += 1;
    global.{{identifier}}.clicked = 1;
  } else if (_down) {
    _uniforms.u_drag = [_x, _y, _uniforms.u_drag[2], _uniforms.u_drag[3]];
  }
  if (_inside || _was_down) _uniforms.u_pointer = [_x, _y, 1, real(_down)];
}
{{/pointer}}
{{#keys}}

// By key code. The texture's rows are: held, just pressed, and toggled by each press.
function {{identifier}}_read_keys() {
  static _keys = buffer_create(256 * 3 * 4, buffer_fixed, 1);
  var _surfaces = global.{{identifier}}.surfaces;
  for (var _code = 2; _code < 256; _code++) {
    var _held = keyboard_check(_code) ? 255 : 0;
    var _pressed = _held & ~buffer_peek(_keys, 4 * _code, buffer_u8);
    buffer_poke(_keys, 4 * _code, buffer_u8, _held);
    buffer_poke(_keys, 4 * (256 + _code), buffer_u8, _pressed);
    buffer_poke(_keys, 4 * (512 + _code), buffer_u8, buffer_peek(_keys, 4 * (512 + _code), buffer_u8) ^ _pressed);
  }
  if (!surface_exists(_surfaces[$ "key_states"] ?? -1)) _surfaces.key_states = surface_create(256, 3);
  buffer_set_surface(_keys, _surfaces.key_states, 0);
}
{{/keys}}
