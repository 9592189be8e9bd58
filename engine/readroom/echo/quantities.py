"""The quantities that an audit reports, each in one fixed unit. Their limits are in the guidelines."""

from typing import NamedTuple


class Quantity(NamedTuple):
    title: str
    unit: str
    scales: tuple[float, ...] = (1,)
    """What a figure without a unit may need multiplying by, likeliest first."""


_MM, _SPEED = ("mm", (1, 10)), ("m/s", (1, 0.01))
QUANTITIES = {
    "lvef": Quantity("LVEF", "%", (1, 100)),
    "gls": Quantity("Global longitudinal strain", "%"),
    "fractional_shortening": Quantity("Fractional shortening", "%", (1, 100)),
    "lvidd": Quantity("LV end-diastolic diameter", *_MM),
    "lvids": Quantity("LV end-systolic diameter", *_MM),
    "ivsd": Quantity("Septal thickness", *_MM),
    "pwd": Quantity("Posterior wall thickness", *_MM),
    "wall_thickness": Quantity("LV wall thickness", *_MM),
    "lvedv": Quantity("LV end-diastolic volume", "mL"),
    "lvesv": Quantity("LV end-systolic volume", "mL"),
    "lvedvi": Quantity("LV end-diastolic volume index", "mL/m2"),
    "lvesvi": Quantity("LV end-systolic volume index", "mL/m2"),
    "lv_mass_index": Quantity("LV mass index", "g/m2"),
    "la_diameter": Quantity("LA diameter", *_MM),
    "la_area": Quantity("LA area", "cm2"),
    "la_volume": Quantity("LA volume", "mL"),
    "lavi": Quantity("LA volume index", "mL/m2"),
    "ra_area": Quantity("RA area", "cm2"),
    "rv_diameter": Quantity("RV diameter", *_MM),
    "rvef": Quantity("RVEF", "%", (1, 100)),
    "tapse": Quantity("TAPSE", *_MM),
    "rv_s_prime": Quantity("RV S'", "cm/s", (1, 100)),
    "rv_fac": Quantity("RV fractional area change", "%"),
    "aortic_root": Quantity("Aortic root diameter", *_MM),
    "ascending_aorta": Quantity("Ascending aorta diameter", *_MM),
    "ivc_diameter": Quantity("IVC diameter", *_MM),
    "effusion_size": Quantity("Pericardial effusion depth", *_MM),
    "rvsp": Quantity("RVSP", "mmHg"),
    "rap": Quantity("RA pressure", "mmHg"),
    "tr_vmax": Quantity("TR peak velocity", *_SPEED),
    "tr_gradient": Quantity("TR peak gradient", "mmHg"),
    "av_vmax": Quantity("Aortic peak velocity", *_SPEED),
    "av_peak_gradient": Quantity("Aortic peak gradient", "mmHg"),
    "av_mean_gradient": Quantity("Aortic mean gradient", "mmHg"),
    "ava": Quantity("Aortic valve area", "cm2"),
    "ava_index": Quantity("Aortic valve area index", "cm2/m2"),
    "av_vti": Quantity("Aortic VTI", "cm", (1, 100)),
    "dvi": Quantity("Dimensionless index", ""),
    "lvot_diameter": Quantity("LVOT diameter", *_MM),
    "lvot_vti": Quantity("LVOT VTI", "cm", (1, 100)),
    "lvot_vmax": Quantity("LVOT peak velocity", *_SPEED),
    "lvot_gradient": Quantity("LVOT peak gradient", "mmHg"),
    "mv_peak_gradient": Quantity("Mitral peak gradient", "mmHg"),
    "mv_mean_gradient": Quantity("Mitral mean gradient", "mmHg"),
    "mva": Quantity("Mitral valve area", "cm2"),
    "mv_half_time": Quantity("Mitral pressure half-time", "ms"),
    "mr_eroa": Quantity("Mitral regurgitant orifice", "cm2", (1, 0.01)),
    "mr_volume": Quantity("Mitral regurgitant volume", "mL"),
    "mr_vena_contracta": Quantity("Mitral vena contracta", *_MM),
    "ar_eroa": Quantity("Aortic regurgitant orifice", "cm2", (1, 0.01)),
    "ar_volume": Quantity("Aortic regurgitant volume", "mL"),
    "ar_vena_contracta": Quantity("Aortic vena contracta", *_MM),
    "ar_half_time": Quantity("Aortic pressure half-time", "ms"),
    "tr_eroa": Quantity("Tricuspid regurgitant orifice", "cm2", (1, 0.01)),
    "tr_volume": Quantity("Tricuspid regurgitant volume", "mL"),
    "tr_vena_contracta": Quantity("Tricuspid vena contracta", *_MM),
    "e_velocity": Quantity("Mitral E velocity", *_SPEED),
    "a_velocity": Quantity("Mitral A velocity", *_SPEED),
    "e_prime": Quantity("e' velocity", "cm/s", (1, 100)),
    "e_a": Quantity("E/A", ""),
    "e_e_prime": Quantity("E/e'", ""),
    "bsa": Quantity("Body surface area", "m2"),
}
