import pytest
from django.template import Context, Template
from django.utils.html import escape

TYPED = '"><i>Erna & Co'


def rendered(source):
    return Template(source).render(Context({"typed": TYPED, "csrf_token": "token"}))


@pytest.mark.parametrize(
    "source",
    [
        '{% back_link typed "home" %}',
        '{% button_link typed "home" next=typed %}',
        '{% link_row typed "home" %}',
        '{% tab_link "home" typed "home" %}',
        '{% detail_row "home" %}{{ typed }}{% enddetail_row %}',
        '{% post_form "home" next=typed %}{{ typed }}{% endpost_form %}',
        "{% confirm_button typed typed value=typed %}",
        "{% card typed %}{{ typed }}{% endcard %}",
        "{% table_head typed left=1 %}",
        "{% figure_row typed typed total=True %}",
        "{% capture as kept %}{{ typed }}{% endcapture %}{{ kept }}",
    ],
)
def test_what_a_user_typed_is_escaped_once(source):
    html = rendered(source)
    assert escape(TYPED) in html
    assert "<i>" not in html


def test_a_form_has_its_token_and_keywords_other_than_its_class_make_the_query():
    assert rendered('{% post_form "home" next="/a?b&c" class="card" %}{% endpost_form %}') == (
        '<form method="post" action="/?next=/a%3Fb%26c" class="card" novalidate>'
        '<input type="hidden" name="csrfmiddlewaretoken" value="token"></form>'
    )
