"""The names were written and labelled by a language model. They aren't a sample of registered names."""

import pytest

import urlchips
from urlchips.url.hosts import spell_host

HONEST = """
    münchen.de bücher.com straße.de öbb.at zürich.ch äpple.se smörgåsbord.se blåbær.no rødgrød.dk hyvää.fi
    café.fr œuvre.fr télégramme.fr españa.es são-paulo.com.br amazônia.org.br città.it paral·lel.cat
    łódź.pl žluťoučký.cz ľubovňa.sk győr.hu brașov.ro đakovo.hr rīga.lv ąžuolas.lt jõgeva.ee għawdex.mt
    ışık.com.tr kırmızı.com diyarbakır.bel.tr azərbaycan.az gəncə.az şəki.com þjóðskrá.is þing.is
    þjóðsögur.com suðuroy.fo tiếngviệt.vn phở.com đànẵng.vn māori.nz dŵr.cymru sámediggi.no ɛdwuma.com.gh
    ọ̀ṣun.ng hawaiʻi.com пример.рф яндекс.com ресурс.рф ресурс.ru сахар.su 1с.ru москва.рус україна.укр
    сіре.ua її.com.ua мʼясо.укр србија.срб јаје.rs қазақстан.қаз българия.bg беларусь.бел монгол.мон
    ελλάδα.gr και.gr καφές.com παράδειγμα.ελ հայաստան.հայ լույս.am երևան.com საქართველო.გე თბილისი.com
    ישראל.com סוד.co.il مثال.السعودية ایران.ir کتاب۲۴.com भारत.भारत हिन्दी.com বাংলা.com தமிழ்.com
    മലയാളം.com ไทย.ไทย พบ.th กรุงเทพ.com ኢትዮጵያ.com မြန်မာ.com ខ្មែរ.com 東京タワー.jp ソニー.jp ノート.com
    ビタミンb6.jp 3d工房.jp 銀座1丁目.jp 佐々木.jp らーめん.jp
    ドン・キホーテ.jp 日本語.jp 中国.cn 一.com 十一.cn
    7天酒店.com 工商银行.中国 台灣.tw 한국.kr 삼성sds.com ☃.net i❤.ws bücher.github.io
""".split()
SPOOFS = {
    "": """
        pаypal.com аpple.example gοogle.com facebօok.com micrоsoft.de amazօn.com yah๐๐.com netfliх.com
        wikipediа.org bank-оnline.ru gіthub.io ebაy.com sparkаsse.de сбеpбанк.рф ελλάдα.gr ɡ東京.jp
    """,
    "whole": """
        аррӏе.com ѕсоре.com еріс.com сосо.net раураӏ.com һр.com о2.de οκτα.com ικα.com օգո.com հօս.net
        ყიო.com חוס.com บพเ.com ഠട.com ဝငဝ.com ሀዐ.com ꓑꓮꓬ.com ᎪᏢᏢᏞᎬ.com
    """,
    "foreign": "аррӏе.ru еріс.ru ѕсоре.ua раураӏ.рф ԁоԍ.bg",
    "known": """
        ɡoogle.com gıthub.com googlé.com www.äpple.com paypał.com lınkedın.com amazön.co.uk mıcrosoft.de
        ạmazon.com faceƅook.com ᴀpple.com twıtter.com.evil.example spårkasse.de youtuɓe.com googleʼ.com
        þaypal.com ĸraken.com ѵк.com тікток.com nətflix.com login-gıthub.com goog1é.com
    """,
    "separator": """
        example.comノlogin.example bank.com丿a.example bank.com∕a.example bank.com⁄a.example a.comンb.example
        bank・com.example bank·com.example bankꓸcom.example bank丶com.example bank.comノ.example
    """,
    "digits": "1з7.com 1२3.com ვ60.com 16ҙ.ru",
    "unusual": """
        ɡarden.example bɑnk.example sʜop.example baṇk.example þost.com bəst.com my‐bank.com my一bank.com
        myーbank.com 丅est.com onli\u0307ne.com onlı\u0301ne.com
        cafe\u0301\u0301.com ホへト.jp ab∣c.com १2क.com
    """,
}


def found(text):
    return [finding for finding in urlchips.parse(text).findings if finding.code == "lookalike"]


@pytest.mark.parametrize("host", HONEST)
def test_an_honest_name_raises_nothing(host):
    assert found(f"https://{spell_host(host).ascii}/") == found(f"https://{host}/") == []


@pytest.mark.parametrize(("kind", "host"), [(kind, host) for kind in SPOOFS for host in SPOOFS[kind].split()])
def test_a_spoof_is_found_in_both_spellings(kind, host):
    for spelling in (host, spell_host(host).ascii):
        [finding] = found(f"https://{spelling}/")
        assert (finding._variant, finding.end - finding.start) == (kind, len(spelling))
        assert finding.explain("de") != finding.message


@pytest.mark.parametrize(
    ("text", "host"),
    [
        ("mailto:info@pаypal.com", "pаypal.com"),
        ("mailto:a@münchen.de,b@gıthub.com,c@e.com?subject=x", "gıthub.com"),
        ("MAILTO:a%40p%D0%B0ypal.com%2Cb@e.com", "p%D0%B0ypal.com"),
        ("mailto:a@e.com?body=b@gıthub.com&Bcc=Bo%20%3Cb@xn--80ak6aa92e.com%3E", "xn--80ak6aa92e.com"),
    ],
)
def test_each_recipients_host_is_checked(text, host):
    assert [text[finding.start : finding.end] for finding in found(text)] == [host]


def test_an_honest_word_that_reads_as_latin_is_not_accused():
    [finding] = found("https://ресурс.com/")
    assert "could be read as “pecypc”" in finding.message
    assert "fine if it is a word" in finding.message
