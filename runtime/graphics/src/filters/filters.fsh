// Every filter. `FILTERED` is defined as a call to one of them. Colours are premultiplied by their alpha.
varying vec2 v_vTexcoord;
// The view's corner and size in the texture, and the texture's size, in pixels.
uniform vec4 view;
uniform vec2 size;
uniform float seconds;

const float TURN = 6.2831853;
const int SAMPLES = 32;

// This pixel, from the view's corner.
vec2 here;

vec4 at(vec2 pixel) {
    return texture2D(gm_BaseTexture, (view.xy + clamp(pixel, vec2(0.5), view.zw - 0.5)) / size);
}

vec4 over(vec4 front, vec4 colour, float coverage) {
    return front + vec4(colour.rgb, 1.0) * colour.a * coverage * (1.0 - front.a);
}

float lightness(vec3 colour) {
    return dot(colour, vec3(0.299, 0.587, 0.114));
}

// Two smooth numbers between -1 and 1 that do not visibly repeat.
vec2 wobble(vec2 place) {
    return (sin(place.yx + 1.7 * sin(place * 0.61)) + sin(place * 1.37 + place.yx * 0.43 + vec2(2.0, 5.0))) / 2.0;
}

vec4 tinted(vec4 tint) {
    return at(here) * vec4(tint.rgb, 1.0) * tint.a;
}

vec4 colourised(vec3 tint, float amount) {
    vec4 own = at(here);
    float light = lightness(own.rgb) / max(own.a, 0.001), middle = clamp(lightness(tint), 0.001, 0.999);
    vec3 colour = light < middle ? tint * light / middle : mix(tint, vec3(1.0), (light - middle) / (1.0 - middle));
    return vec4(mix(own.rgb, colour * own.a, amount), own.a);
}

// Turns the hue, about the axis of the greys.
vec4 turned(float turns, float saturation) {
    vec4 own = at(here);
    vec3 axis = vec3(sqrt(1.0 / 3.0)), grey = axis * dot(axis, own.rgb);
    vec3 colour = grey + (own.rgb - grey) * cos(turns * TURN) + cross(axis, own.rgb) * sin(turns * TURN);
    return vec4(mix(vec3(lightness(colour)), colour, saturation), own.a);
}

vec4 contrasted(float contrast, float brightness) {
    vec4 own = at(here);
    return vec4(mix(vec3(own.a / 2.0), own.rgb, contrast) * brightness, own.a);
}

vec4 posterised(float levels) {
    vec4 own = at(here);
    float steps = max(levels - 1.0, 1.0);
    return vec4(floor(own.rgb * steps + 0.5) / steps, own.a);
}

vec4 pixelated(float cell) {
    cell = max(cell, 1.0);
    return at(floor((floor(here / cell) + 0.5) * cell) + 0.5);
}

vec4 vignetted(vec2 edges, float sharpness) {
    float away = (length(here / view.zw * 2.0 - 1.0) - edges.x) / max(edges.y - edges.x, 0.001);
    return at(here) * vec4(vec3(1.0 - pow(clamp(away, 0.0, 1.0), max(sharpness, 0.001))), 1.0);
}

vec4 shaken(float reach, float speed) {
    return at(here + floor(wobble(vec2(60.0, 47.0) * seconds * speed) * reach + 0.5));
}

vec4 outlined(vec4 colour, float radius) {
    float coverage = 0.0;
    for (int i = 0; i < SAMPLES; i++) {
        float angle = float(i) * TURN / float(SAMPLES);
        vec2 reach = vec2(cos(angle), sin(angle)) * radius;
        coverage = max(coverage, max(at(floor(here + reach) + 0.5).a, at(floor(here + reach / 2.0) + 0.5).a));
    }
    return over(at(here), colour, coverage);
}

vec4 shadowed(vec2 offset, vec4 colour) {
    return over(at(here), colour, at(here - offset).a);
}

// The samples wind outwards by the golden angle, so they cover a disc evenly.
vec4 blurred(float radius) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        float angle = float(i) * 2.39996;
        sum += at(here + vec2(cos(angle), sin(angle)) * radius * sqrt((float(i) + 0.5) / float(SAMPLES)));
    }
    return sum / float(SAMPLES);
}

vec4 smeared(vec2 along) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        sum += at(here + along * ((float(i) + 0.5) / float(SAMPLES) - 0.5));
    }
    return sum / float(SAMPLES);
}

vec2 rotated(vec2 arm, float angle) {
    return arm * cos(angle) + vec2(arm.y, -arm.x) * sin(angle);
}

// Blurs round a centre and towards it, but not within `focus` pixels of it. The centre is a fraction of the view.
vec4 swept(vec2 centre, float angle, float zoom, float focus) {
    vec2 arm = here - centre * view.zw;
    float strength = max(1.0 - focus / max(length(arm), 0.001), 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        float along = ((float(i) + 0.5) / float(SAMPLES) - 0.5) * strength;
        sum += at(here - arm + rotated(arm, angle * along) * (1.0 + zoom * along));
    }
    return sum / float(SAMPLES);
}

// The radius is a fraction of the view's height, and the offset of its size.
vec4 twirled(float angle, float radius, vec2 offset) {
    vec2 arm = here - (0.5 + offset) * view.zw;
    float nearness = max(1.0 - length(arm) / max(radius * view.w, 0.001), 0.0);
    return at(here - arm + rotated(arm, angle * nearness * nearness));
}

vec4 edges(float threshold) {
    vec4 own = at(here), across = at(here + vec2(1.0, 0.0)) - own, down = at(here + vec2(0.0, 1.0)) - own;
    float change = length(across.rgb) + length(down.rgb);
    return vec4(vec3(change > threshold ? own.a : 0.0), own.a);
}

// Adds waves of halving size, each `persistence` times as strong as the last.
vec4 clouded(float scale, float persistence, vec2 offset, float speed, vec4 tint) {
    vec2 place = (here + offset) / max(scale, 1.0) * 4.0;
    float sum = 0.0, total = 0.0, weight = 1.0;
    for (int i = 0; i < 5; i++) {
        vec2 wave = wobble(place + seconds * speed * 0.2);
        sum += weight * (0.5 + (wave.x + wave.y) / 4.0);
        total += weight;
        weight *= clamp(persistence, 0.0, 1.0);
        place = rotated(place * 2.0, 1.0) + 7.0;
    }
    vec4 own = at(here);
    return vec4(min(own.rgb + tint.rgb * tint.a * sum / total * own.a, own.a), own.a);
}

// Larger scales give longer waves.
vec2 ripple(float speed, vec2 scale, float amount) {
    return wobble(here / (max(scale, 0.0) + 24.0) + seconds * speed * 100.0) * amount / 2.0;
}

#define RIPPLES ripple(g_Distort1Speed, g_Distort1Scale, g_Distort1Amount) + ripple(g_Distort2Speed, g_Distort2Scale, g_Distort2Amount)

vec4 submerged(vec2 offset, vec3 tint, vec3 added) {
    vec4 own = at(here + offset);
    return vec4(own.rgb * tint + added * own.a, own.a);
}

void main() {
    here = v_vTexcoord * size - view.xy;
    gl_FragColor = FILTERED;
}
