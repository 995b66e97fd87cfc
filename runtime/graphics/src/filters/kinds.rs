//! The filters that can be drawn, under GameMaker's names for them and their parameters. Their looks are Gimlet's own.

/// A type of filter.
#[derive(Debug)]
pub struct FilterKind {
    pub name: &'static str,
    /// Each with the one to four numbers that it starts as. They are the uniforms of its shader.
    pub parameters: &'static [(&'static str, &'static [f64])],
    /// The function of `filters.fsh` that gives a pixel's colour, with its arguments.
    pub(super) call: &'static str,
}

const WHITE: &[f64] = &[1.0; 4];
const BLACK: &[f64] = &[0.0, 0.0, 0.0, 1.0];

/// Those of a filter that makes the picture ripple, and then any others.
macro_rules! rippling {
    ($($other:expr),*) => {&[
        ("g_Distort1Speed", &[0.01]), ("g_Distort1Scale", &[20.0, 2.0]), ("g_Distort1Amount", &[3.0]),
        ("g_Distort2Speed", &[0.025]), ("g_Distort2Scale", &[100.0, 10.0]), ("g_Distort2Amount", &[3.0]),
        $($other),*
    ]};
}

pub(super) static KINDS: &[FilterKind] = &[
    FilterKind { name: "_filter_tintfilter", parameters: &[("g_TintCol", WHITE)], call: "tinted(g_TintCol)" },
    FilterKind {
        name: "_filter_colourise",
        parameters: &[("g_Intensity", &[1.0]), ("g_TintCol", &[1.0, 0.5, 0.2, 1.0])],
        call: "colourised(g_TintCol.rgb, g_Intensity)",
    },
    FilterKind {
        name: "_filter_greyscale",
        parameters: &[("g_Intensity", &[1.0])],
        call: "turned(0.0, 1.0 - g_Intensity)",
    },
    FilterKind {
        name: "_filter_hue",
        parameters: &[("g_HueShift", &[0.0]), ("g_HueSaturation", &[1.0])],
        call: "turned(g_HueShift, g_HueSaturation)",
    },
    FilterKind {
        name: "_filter_contrast",
        parameters: &[("g_ContrastIntensity", &[1.0]), ("g_ContrastBrightness", &[1.0])],
        call: "contrasted(g_ContrastIntensity, g_ContrastBrightness)",
    },
    FilterKind {
        name: "_filter_posterise",
        parameters: &[("g_ColourLevels", &[4.0])],
        call: "posterised(g_ColourLevels)",
    },
    FilterKind { name: "_filter_pixelate", parameters: &[("g_CellSize", &[16.0])], call: "pixelated(g_CellSize)" },
    FilterKind {
        name: "_filter_vignette",
        parameters: &[("g_VignetteEdges", &[0.5, 1.2]), ("g_VignetteSharpness", &[2.0])],
        call: "vignetted(g_VignetteEdges, g_VignetteSharpness)",
    },
    FilterKind {
        name: "_filter_screenshake",
        parameters: &[("g_Magnitude", &[10.0]), ("g_ShakeSpeed", &[1.0])],
        call: "shaken(g_Magnitude, g_ShakeSpeed)",
    },
    FilterKind {
        name: "_filter_outline",
        parameters: &[("g_OutlineColour", BLACK), ("g_OutlineRadius", &[1.0]), ("g_OutlinePixelScale", &[1.0])],
        call: "outlined(g_OutlineColour, g_OutlineRadius * g_OutlinePixelScale)",
    },
    FilterKind {
        name: "_filter_hard_drop_shadow",
        parameters: &[
            ("g_DisplacementX", &[4.0]),
            ("g_DisplacementY", &[4.0]),
            ("g_Opacity", &[0.5]),
            ("g_Colour", BLACK),
        ],
        call: "shadowed(vec2(g_DisplacementX, g_DisplacementY), vec4(g_Colour.rgb, g_Opacity))",
    },
    FilterKind { name: "_filter_large_blur", parameters: &[("g_Radius", &[8.0])], call: "blurred(g_Radius)" },
    FilterKind {
        name: "_filter_linear_blur",
        parameters: &[("g_LinearBlurVector", &[16.0, 0.0])],
        call: "smeared(g_LinearBlurVector)",
    },
    FilterKind {
        name: "_filter_twist_blur",
        parameters: &[("g_TwistBlurCenter", &[0.5, 0.5]), ("g_TwistBlurIntensity", &[0.1])],
        call: "swept(g_TwistBlurCenter, g_TwistBlurIntensity, 0.0, 0.0)",
    },
    FilterKind {
        name: "_filter_zoom_blur",
        parameters: &[
            ("g_ZoomBlurCenter", &[0.5, 0.5]),
            ("g_ZoomBlurIntensity", &[0.2]),
            ("g_ZoomBlurFocusRadius", &[0.0]),
        ],
        call: "swept(g_ZoomBlurCenter, 0.0, g_ZoomBlurIntensity, g_ZoomBlurFocusRadius)",
    },
    FilterKind {
        name: "_filter_twirl_distort",
        parameters: &[("g_DistortAngle", &[90.0]), ("g_DistortRadius", &[0.5]), ("g_DistortOffset", &[0.0, 0.0])],
        call: "twirled(radians(g_DistortAngle), g_DistortRadius, g_DistortOffset)",
    },
    FilterKind { name: "_filter_edgedetect", parameters: &[("g_Threshold", &[0.1])], call: "edges(g_Threshold)" },
    FilterKind {
        name: "_filter_fractal_noise",
        parameters: &[
            ("g_FractalNoiseScale", &[256.0]),
            ("g_FractalNoisePersistence", &[0.5]),
            ("g_FractalNoiseOffset", &[0.0, 0.0]),
            ("g_FractalNoiseSpeed", &[1.0]),
            ("g_FractalNoiseTintColour", WHITE),
        ],
        call: "clouded(g_FractalNoiseScale, g_FractalNoisePersistence, g_FractalNoiseOffset, g_FractalNoiseSpeed, \
               g_FractalNoiseTintColour)",
    },
    FilterKind { name: "_filter_heathaze", parameters: rippling!(), call: "at(here + RIPPLES)" },
    FilterKind {
        name: "_filter_underwater",
        parameters: rippling!(("g_TintCol", WHITE), ("g_AddCol", BLACK)),
        call: "submerged(RIPPLES, g_TintCol.rgb, g_AddCol.rgb)",
    },
];

impl FilterKind {
    pub fn named(name: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.name == name)
    }

    pub(super) fn fragment_shader(&self) -> String {
        let declare = |&(name, parts): &(&str, &[f64])| match parts.len() {
            1 => format!("uniform float {name};\n"),
            length => format!("uniform vec{length} {name};\n"),
        };
        let uniforms: String = self.parameters.iter().map(declare).collect();
        format!("{uniforms}#define FILTERED {}\n{}", self.call, include_str!("filters.fsh"))
    }
}
