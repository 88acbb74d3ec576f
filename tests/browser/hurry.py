"""For tests that play many deals. The guard against double taps has a test of its own."""

_SHORT_PAUSES = """{
  const later = setTimeout;
  const shorter = { 400: 0, 3000: 300 }; // after a tap, and before the next try
  window.setTimeout = (act, wait) => later(act, shorter[wait] ?? wait);
}"""


def hurried(phone):
    def switch_on(**options):
        each = phone(**options)
        each.context.add_init_script(_SHORT_PAUSES)
        return each

    return switch_on
