shader_type canvas_item;

/** The line's width, in the sprite's pixels. */
uniform float width : hint_range(0.0, 8.0) = 2.0;
/** The line's colour. */
uniform vec4 ink : source_color = vec4(1.0, 0.8, 0.2, 1.0);

void fragment() {
	float nearby = 0.0;
	for (int i = 0; i < 12; i++) {
		float angle = TAU * float(i) / 12.0;
		vec2 offset = vec2(cos(angle), sin(angle)) * width * TEXTURE_PIXEL_SIZE;
		nearby = max(nearby, texture(TEXTURE, UV + offset).a);
	}
	COLOR = mix(vec4(ink.rgb, ink.a * nearby), vec4(COLOR.rgb, 1.0), COLOR.a);
}
