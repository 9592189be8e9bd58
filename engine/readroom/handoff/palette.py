"""The colours of printed pages. Each stays legible in grey."""

INK, MUTED, RULE, ACCENT = "#1b2430", "#566170", "#c5ccd6", "#1f4e79"
CAUTION_PAPER, CALM_PAPER = "#fff1c9", "#e9f0f7"
