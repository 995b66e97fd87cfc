// What every vertex shader can use without declaring it.
#define MATRIX_VIEW 0
#define MATRIX_PROJECTION 1
#define MATRIX_WORLD 2
#define MATRIX_WORLD_VIEW 3
#define MATRIX_WORLD_VIEW_PROJECTION 4
#define MATRICES_MAX 5
#define MAX_VS_LIGHTS 8

uniform mat4 gm_Matrices[MATRICES_MAX];
uniform bool gm_LightingEnabled;
uniform vec4 gm_AmbientColour;
uniform vec4 gm_Lights_Direction[MAX_VS_LIGHTS];
uniform vec4 gm_Lights_PosRange[MAX_VS_LIGHTS];
uniform vec4 gm_Lights_Colour[MAX_VS_LIGHTS];
uniform bool gm_VS_FogEnabled;
uniform float gm_FogStart;
uniform float gm_RcpFogRange;

float CalcFogFactor(vec4 position) {
    float away = (gm_Matrices[MATRIX_WORLD_VIEW] * position).z;
    return gm_VS_FogEnabled ? (away - gm_FogStart) * gm_RcpFogRange : 0.0;
}

vec4 DoLighting(vec4 colour, vec4 position, vec3 normal) {
    if (!gm_LightingEnabled) return colour;
    vec3 at = (gm_Matrices[MATRIX_WORLD] * position).xyz;
    vec3 facing = normalize((gm_Matrices[MATRIX_WORLD] * vec4(normal, 0.0)).xyz);
    vec3 light = gm_AmbientColour.rgb;
    for (int i = 0; i < MAX_VS_LIGHTS; i++) {
        float strength = max(dot(facing, gm_Lights_Direction[i].xyz), 0.0) * gm_Lights_Direction[i].w;
        vec3 towards = gm_Lights_PosRange[i].xyz - at;
        float range = gm_Lights_PosRange[i].w;
        if (range > 0.0) strength = max(dot(facing, normalize(towards)), 0.0) * max(1.0 - length(towards) / range, 0.0);
        light += gm_Lights_Colour[i].rgb * strength;
    }
    return vec4(min(colour.rgb * light, 1.0), colour.a);
}
