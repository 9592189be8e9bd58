"""The largest inputs that Readroom takes. Each is far above real use."""

from readroom.errors import InputError

LARGEST_FILE_MB = 1000
MOST_MEGAPIXELS = 80
LONGEST_TEXT = 1_000_000


def check_pixel_count(count: int) -> None:
    if count > MOST_MEGAPIXELS * 1_000_000:
        raise too_many_pixels()


def too_many_pixels() -> InputError:
    return InputError(f"The image is over the limit of {MOST_MEGAPIXELS} megapixels.")


def too_long() -> InputError:
    return InputError(f"The text is over the limit of {LONGEST_TEXT:,} characters.")
