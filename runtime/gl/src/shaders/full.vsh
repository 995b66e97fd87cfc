// Drawing with fog, lighting or the alpha test.
attribute vec3 in_Position;
attribute vec3 in_Normal;
attribute vec4 in_Colour;
attribute vec2 in_TextureCoord;
varying vec2 v_vTexcoord;
varying vec4 v_vColour;
varying float v_fog;

void main() {
    vec4 position = vec4(in_Position, 1.0);
    gl_Position = gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION] * position;
    // Vertices with no normal, such as those of sprites, are not lit.
    v_vColour = in_Normal == vec3(0.0) ? in_Colour : DoLighting(in_Colour, position, in_Normal);
    v_vTexcoord = in_TextureCoord;
    v_fog = CalcFogFactor(position);
}
