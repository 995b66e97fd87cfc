// Text from a distance field. Its edge is a pixel wide at any scale, and wider if the two levels differ.
varying vec2 v_vTexcoord;
varying vec4 v_vColour;
uniform vec2 levels;

void main() {
    float level = texture2D(gm_BaseTexture, v_vTexcoord).a;
    float blur = max(length(vec2(dFdx(level), dFdy(level))), 0.002) * 0.6;
    float coverage = smoothstep(max(levels.x - blur, 0.0), max(levels.y, 0.0) + blur, level);
    gl_FragColor = vec4(v_vColour.rgb, v_vColour.a * coverage);
    DoAlphaTest(gl_FragColor);
}
