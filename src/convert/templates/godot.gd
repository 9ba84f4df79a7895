# {{name}}, converted by Whorl for Godot 4.
#
# Add {{name}}.tscn to a scene. It fills its parent, or takes any size that you give it.
# Its parameters are in the inspector, under Material > Shader Parameters.
extends ColorRect
{{#buffers}}

# In drawing order. Each is a SubViewport of that name.
const PASSES = [
{{passes}}]
{{/buffers}}
{{#feedback}}

# What the picture itself reads of them.
const INPUTS = {{inputs}}

# Feedback advances in fixed steps, at most one for each frame that the engine draws.
const STEPS_PER_SECOND = {{fps}}

var _seconds := 0.0
var _last_step := -1
var _steps := 0
# For each pass, the viewport that was drawn last, and then any other.
var _viewports := {}
{{/feedback}}
{{#pointer}}

var _pointer := Vector4()
var _drag := Vector4()
var _clicks := Vector2()
{{/pointer}}
{{#keys}}

# JavaScript's key codes. Those of the letters and the digits are Godot's too.
const KEY_CODES = {
	KEY_BACKSPACE: 8, KEY_TAB: 9, KEY_ENTER: 13, KEY_SHIFT: 16, KEY_CTRL: 17, KEY_ALT: 18,
	KEY_ESCAPE: 27, KEY_SPACE: 32, KEY_PAGEUP: 33, KEY_PAGEDOWN: 34, KEY_END: 35, KEY_HOME: 36,
	KEY_LEFT: 37, KEY_UP: 38, KEY_RIGHT: 39, KEY_DOWN: 40, KEY_INSERT: 45, KEY_DELETE: 46,
}

# Its rows are: held, just pressed, and toggled by each press.
var _keys := Image.create(256, 3, false, Image.FORMAT_R8)
var _key_texture := ImageTexture.create_from_image(_keys)
{{/keys}}


func _ready() -> void:
	resized.connect(_fit)
	_fit()
{{key_bindings}}

## Sets a parameter in every shader of the effect.
func set_parameter(parameter: StringName, value: Variant) -> void:
	material.set_shader_parameter(parameter, value)
{{#buffers}}
	for entry in PASSES:
		_material_of(entry).set_shader_parameter(parameter, value)


func _material_of(entry: Dictionary) -> ShaderMaterial:
	return get_node(entry.name).get_child(0).material
{{/buffers}}


func _fit() -> void:
	set_parameter("u_resolution", size)
{{#buffers}}
	set_parameter("u_canvas", size)
	for entry in PASSES:
		var pixels := size.round()
{{#sized}}
		for axis in 2:
			var near := floorf(entry.rect[axis] * size[axis] + 0.5)
			var far := floorf((entry.rect[axis] + entry.rect[axis + 2]) * size[axis] + 0.5)
			pixels[axis] = floorf((far - near) * entry.factor[axis] + entry.extra[axis] + 1e-6)
{{/sized}}
		# A viewport is at least two pixels each way.
		pixels = Vector2(maxf(pixels.x, 2.0), maxf(pixels.y, 2.0))
		_material_of(entry).set_shader_parameter("u_resolution", pixels)
		pixels.x *= entry.parts
		get_node(entry.name).size = pixels
{{#feedback}}
		_viewports[entry.name] = [get_node(entry.name)]
		if entry.doubled:
			_viewports[entry.name].append(get_node(entry.name + "-spare"))
			_viewports[entry.name][1].size = pixels
	_steps = 0
{{/feedback}}
{{/buffers}}
{{#updates}}


func _process({{delta}}: float) -> void:
{{#feedback}}
	_seconds += delta
	var due := roundi(_seconds * STEPS_PER_SECOND)
	if due <= _last_step:
		return
	# A slow machine skips time rather than fall further behind.
	_last_step = due if _last_step >= 0 and due > _last_step + 4 else _last_step + 1
	set_parameter("u_time", _last_step / STEPS_PER_SECOND)
	set_parameter("u_step", float(_steps))
	_steps += 1
	for entry in PASSES:
		_bind(_material_of(entry), entry.inputs)
		_viewports[entry.name].reverse()
		_viewports[entry.name][0].render_target_update_mode = SubViewport.UPDATE_ONCE
	_bind(material, INPUTS)
{{/feedback}}
{{#pointer}}
	set_parameter("u_pointer", _pointer)
	set_parameter("u_drag", _drag)
	set_parameter("u_clicks", _clicks)
	_clicks.y = 0.0
{{/pointer}}
{{#keys}}
	_key_texture.update(_keys.duplicate())
	_keys.fill_rect(Rect2i(0, 1, 256, 1), Color.BLACK)
{{/keys}}
{{/updates}}
{{#feedback}}


func _bind(reader: ShaderMaterial, inputs: Array) -> void:
	for input in inputs:
		if input.texture in _viewports:
			reader.set_shader_parameter(input.sampler, _viewports[input.texture][0].get_texture())
{{/feedback}}
{{#pointer}}


func _gui_input(event: InputEvent) -> void:
	if not event is InputEventMouse:
		return
	var at: Vector2 = event.position
	var down: bool = event.button_mask & MOUSE_BUTTON_MASK_LEFT != 0
	if down and _pointer.w == 0.0:
		_drag = Vector4(at.x, at.y, at.x, at.y)
		_clicks = Vector2(_clicks.x + 1.0, 1.0)
	elif down:
		_drag = Vector4(at.x, at.y, _drag.z, _drag.w)
	_pointer = Vector4(at.x, at.y, 1.0, float(down))
{{/pointer}}
{{#keys}}


func _unhandled_key_input(event: InputEvent) -> void:
	var is_plain: bool = event.keycode >= KEY_0 and event.keycode <= KEY_Z
	var code: int = KEY_CODES.get(event.keycode, event.keycode if is_plain else 0)
	if code == 0 or event.is_echo():
		return
	_keys.set_pixel(code, 0, Color(float(event.is_pressed()), 0.0, 0.0))
	if event.is_pressed():
		_keys.set_pixel(code, 1, Color.RED)
		_keys.set_pixel(code, 2, Color(1.0 - _keys.get_pixel(code, 2).r, 0.0, 0.0))
{{/keys}}
