"""Keys that show what they are by a prefix, which their makers chose so that leaks can be found."""

from typing import NamedTuple

from urlchips.checks.rules.secrets.tables import Kind


class Shape(NamedTuple):
    """A secret under any name, or under none."""

    maker: str
    kind: Kind
    prefix: str  # a pattern that starts with a plain character
    rest: str


def _letters(least: int) -> str:
    return f"[A-Za-z0-9]{{{least},}}+"


def _hex(least: int) -> str:
    return f"[0-9A-Fa-f]{{{least},}}+"


def _url_safe(least: int) -> str:
    """A slug has the same characters, but is made of words."""
    return rf"(?![a-z]{{2,12}}[_-][a-z]{{2,12}}[_-][a-z]{{2}})[\w-]{{{least},}}+=*+"


def _base64(least: int) -> str:
    return rf"[\w+/]{{{least},}}+=*+"


_JWT = r"[\w-]{8,}+\.[\w-]*+\.[\w-]*+(?:\.[\w-]{16,}+){0,2}"
SHAPES = (
    Shape("any", "jwt", "eyJ", _JWT),
    Shape("any, in Base64 again", "jwt", "ZXlK", _base64(40)),
    Shape("1Password", "key", "A3-", "[A-Z0-9]{6}-[A-Z0-9-]{29,30}"),
    Shape("1Password", "token", "ops_eyJ", _base64(100)),
    Shape("Adobe", "key", "p8e-", _url_safe(32)),
    Shape("age", "key", "AGE-SECRET-KEY-1", _letters(58)),
    Shape("Airtable", "token", r"pat[A-Za-z0-9]{14}\.", _hex(64)),
    Shape("Alibaba Cloud", "key", "LTAI", _letters(12)),
    Shape("Artifactory", "key", "AKCp", _letters(69)),
    Shape("Artifactory", "token", "cmVmd", _letters(59)),
    Shape("Atlassian", "token", "AT[AC]TT3", _url_safe(100) + r"\w*+"),
    Shape("AWS", "key", "A(?:[KSB]IA|CCA|3T[A-Z0-9])", "[A-Z0-9]{16}(?![A-Za-z0-9])"),
    Shape("AWS Bedrock", "key", "ABSK", _base64(100)),
    Shape("AWS Bedrock", "key", "bedrock-api-key-", _base64(28)),
    Shape("Brevo", "key", "x(?:key|smtp)sib-", _url_safe(64)),
    Shape("ClickHouse", "key", "4b1d", f"(?![0-9a-f]{{38}}){_letters(38)}"),
    Shape("Clojars", "token", "CLOJARS_", _letters(60)),
    Shape("Cloudflare", "key", r"v1\.0-", f"[0-9a-f]{{24}}-{_hex(100)}"),
    Shape("Databricks", "token", "dapi", _hex(32) + r"(?:-[0-9])?"),
    Shape("Defined Networking", "key", "dnkey-", _url_safe(70)),
    Shape("DigitalOcean", "token", "do[opr]_v1_", _hex(64)),
    Shape("Docker", "token", "dckr_[op]at_", _url_safe(27)),
    Shape("Doppler", "token", r"dp\.(?:pt|st|ct|sa)\.", rf"(?:\w{{2,35}}\.)?{_letters(40)}"),
    Shape("Dropbox", "token", r"sl\.", rf"(?:u\.)?{_url_safe(130)}"),
    Shape("Duffel", "token", "duffel_(?:test|live)_", r"[\w=-]{43,}+"),
    Shape("Dynatrace", "token", r"dt0[a-z][0-9]{2}\.", rf"{_letters(24)}\.{_letters(64)}"),
    Shape("EasyPost", "key", "EZ[AT]K", _letters(54)),
    Shape("Flutterwave", "key", "FLWSECK(?:_TEST)?-", _letters(12) + "(?:-X)?"),
    Shape("Fly.io", "token", "fo1_", _url_safe(43)),
    Shape("Fly.io", "token", "fm(?:1[ar]|2)_", _base64(100)),
    Shape("Frame.io", "token", "fio-u-", r"[\w=-]{64,}+"),
    Shape("GitHub", "token", "ghs_[0-9]+_eyJ", _JWT),
    Shape("GitHub", "token", "gh[pousr]_", _letters(20)),
    Shape("GitHub", "token", "github_pat_", r"\w{20,}+"),
    Shape(
        "GitLab",
        "token",
        "gl(?:pat|cbt|dt|ffct|ft|imt|agent|oas|ptt|rt|soat)-",
        _url_safe(20) + r"(?:(?:\.[0-9a-z]{2})?\.[0-9a-z]{9}\b)?",
    ),
    Shape("GitLab", "token", "GR1348941", _url_safe(20)),
    Shape("Google", "key", "AIza", r"[\w-]{35}"),
    Shape("Google", "key", "GOCSPX-", _url_safe(28)),
    Shape("Google", "token", r"ya29\.", r"[\w.-]{20,}"),
    Shape("Grafana", "key", "eyJrIjoi", _base64(70)),
    Shape("Grafana", "token", "gl(?:c|sa)_", _base64(32)),
    Shape("Groq", "key", "gsk_", _letters(48)),
    Shape("Harness", "key", r"pat\.", rf"[\w-]{{22}}\.{_letters(24)}\.{_letters(20)}"),
    Shape("Harness", "key", r"sat\.", rf"[\w-]{{22}}\.{_letters(24)}\.{_letters(20)}"),
    Shape("Heroku", "key", "HRKU-", _url_safe(36)),
    Shape("Hugging Face", "token", "hf_", _letters(34)),
    Shape("Hugging Face", "token", "api_org_", _letters(34)),
    Shape("Infracost", "key", "ico-", _letters(32)),
    Shape("Intra 42", "key", "s-s4t2(?:ud|af)-", _hex(64)),
    Shape("Linear", "key", "lin_api_", _letters(40)),
    Shape("Mailgun", "key", "key-", "[0-9a-f]{32}(?![A-Za-z0-9])"),
    Shape("Meta, Square", "token", "EAA[A-Z]", r"(?![\w-]{0,60}AAAA)" + _url_safe(56)),
    Shape("New Relic", "key", "NR(?:AK|II|JS)-", _url_safe(19)),
    Shape("Notion", "token", "ntn_", _letters(46)),
    Shape("npm", "token", "npm_", _letters(36)),
    Shape("Octopus Deploy", "key", "API-", "(?=[A-Z]*[0-9])[A-Z0-9]{26,}+"),
    Shape(
        "OpenAI, Anthropic", "key", "sk-", rf"(?:(?:proj|ant|svcacct|admin|or)-[\w-]{{30,}}+|{_letters(32)})"
    ),
    Shape("OpenShift", "token", "sha256~", _url_safe(43)),
    Shape("Perplexity", "key", "pplx-", _letters(48)),
    Shape("PlanetScale", "token", "pscale_(?:tkn|oauth|pw)_", r"[\w=.-]{32,}+"),
    Shape("Postman", "key", "PMAK-", _url_safe(59)),
    Shape("Prefect", "key", "pn[ub]_", _letters(36)),
    Shape("Pulumi", "token", "pul-", _hex(40)),
    Shape("PyPI", "token", "pypi-AgE", _url_safe(40)),
    Shape("ReadMe", "key", "rdme_", _letters(70)),
    Shape("RubyGems", "key", "rubygems_", _hex(48)),
    Shape("Scalingo", "token", "tk-us-", _url_safe(48)),
    Shape("SendGrid", "key", r"SG\.", r"[\w-]{20,}+\.[\w-]{20,}+"),
    Shape("Sentry", "token", "sntry[su]_", _base64(64) + r"(?:_[\w+/]++)?"),
    Shape("SettleMint", "token", "sm_[aps]at_", _letters(16)),
    Shape("Shippo", "token", "shippo_(?:live|test)_", _hex(40)),
    Shape("Shopify", "token", "shp(?:at|ca|pa|ss)_", _hex(32)),
    Shape("Slack", "token", r"xox(?:e\.xox[bp]|[abeoprs])-", r"(?=[0-9]|[A-Za-z0-9]{20})[\w-]{10,}+"),
    Shape("Slack", "token", "xapp-[0-9]-", _url_safe(20)),
    Shape("Sourcegraph", "token", "sgp_", rf"(?:\w{{5,16}}_)?{_hex(40)}"),
    Shape("Square", "token", "sq0(?:atp|csp)-", _url_safe(22)),
    Shape("Stripe", "key", "sk_(?:live|test|prod)_", _letters(10)),
    Shape("Stripe", "key", "rk_(?:live|test|prod)_", _letters(10)),
    Shape("Stripe", "key", "whsec_", _letters(20)),
    Shape("Supabase", "token", "sb(?:p|_secret)_", _url_safe(30)),
    Shape("Tailscale", "key", "tskey-(?:api|auth|client)-", _url_safe(20)),
    Shape("Twilio", "key", "SK[0-9A-Fa-f]{4}", "[0-9A-Fa-f]{28}(?![A-Za-z0-9])"),
    Shape("Typeform", "token", "tfp_", r"[\w.=-]{59,}+"),
    Shape("Vault", "token", r"hv[bsr]\.", _url_safe(24)),
)
# These have their sign further in. No cheap look at a link would find it, so they count only in a text.
WITH_INFIX = (
    Shape(
        "Authress",
        "key",
        r"(?:sc|ext|scauth|authress)_\w{5,30}\.\w{4,6}\.acc[_-]",
        r"[\w-]{10,32}\.[\w+/=-]{30,}+",
    ),
    Shape("MaxMind", "key", "[A-Za-z0-9]{6}_", "[A-Za-z0-9]{29}_mmk"),
    Shape("Microsoft Entra", "key", r"[\w~.]{3}[0-9]Q~", r"[\w~.-]{31,34}"),
    Shape("Telegram", "token", "[0-9]{8,12}:AA", r"[\w-]{33}"),
    Shape("Terraform", "token", r"[A-Za-z0-9]{14}\.atlasv1\.", r"[\w=-]{60,}+"),
)
