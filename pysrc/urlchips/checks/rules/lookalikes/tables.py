"""What passes for what in a host name, and where it is at home.

Which letters count follows Chromium: docs/idn.md, and idn_spoof_checker.cc in components/url_formatter.
A table of twins lists characters, each followed by the ASCII that it passes for.
"""

from typing import NamedTuple


class Alphabet(NamedTuple):
    twins: str
    homes: str = ""  # top-level domains, besides those written in the script itself


def twins(*tables: str) -> dict[str, str]:
    return {pair[0]: pair[1:] for table in tables for pair in table.split()}


# A label made of nothing but one script's twins reads as Latin.
ALPHABETS = {
    "ARMENIAN": Alphabet("աw գq զq էt լl հh յj ոn սu ւl օo ցg", "am"),
    "BENGALI": Alphabet("০o ৭q", "bd in"),
    "CYRILLIC": Alphabet(
        "аa ыbl сc ԁd еe ԍg һh іi юio јj ӏl оo рp ԗp ԛq ѕs ԝw хx уy ъb ьb ҽe пn гr ѵv ѡw",
        "bg by kg kz mk mn rs ru su tj ua uz",
    ),
    "DEVANAGARI": Alphabet("ऽs ०o", "in np"),
    "ETHIOPIC": Alphabet("ሀu ሠw ሰn ስn በn ነi ተt ከh ዐo ዕo ዘh ጠm ፐt ꬅh", "er et"),
    "GEORGIAN": Alphabet("იo ოm ყy ძd ხb ჽs ჿo", "ge"),
    "GREEK": Alphabet("αa ιi κk νv ρp υu ωw ηn οo τt", "cy gr"),
    "GUJARATI": Alphabet("ડs ટs ૦o ૧q", "in"),
    "GURMUKHI": Alphabet("੦o ੧q", "in"),
    "HEBREW": Alphabet("דt וl חn יi ןl סo װll ײii", "il"),
    "KANNADA": Alphabet("ಽs ೦o ೧n", "in"),
    "MALAYALAM": Alphabet("ടs ഠo ധw നm റn ൦o", "in"),
    "MYANMAR": Alphabet("ခe ဂn ငc ထoo ပu ဝo ၀o ၂j ၔe ၜw ႐o", "mm"),
    "ORIYA": Alphabet("ଠo ୦o ୮r", "in"),
    "TAMIL": Alphabet("டl பu ௦o", "in lk"),
    "TELUGU": Alphabet("౦o ౧n", "in"),
    "THAI": Alphabet("บu พw เl แll ๐o", "th"),
}
# Scripts that no registry has in common use, and that hold much of the Latin alphabet.
RARE_SCRIPTS = ("CANADIAN_ABORIGINAL", "CHEROKEE", "COPTIC", "DESERET", "LISU", "OSAGE", "RUNIC", "TIFINAGH")
# Too unlike to make a label suspect by themselves, but close enough in a well-known name.
LOOSE_TWINS = (
    "æae œoe ßss þp ðo əe ĸk ŋn ıi ɑa ɩi ɛe ɔc ƅb"
    " вb кk мm нh тt шw щw иu чy єe өo үy βb γy εe χx μu πn ςc σo"
    " ทn นu รs หn ดn ลa ปu ฟw มu"
)
DIGIT_TWINS = "θ0 २2 ২2 ੨2 ૨2 ೩3 ೭2 շ2 з3 ҙ3 ӡ3 उ3 ও3 ਤ3 ੩3 ૩3 ౩3 ဒ3 ვ3 პ3 ੜ3 ੫4 丩4 ㄐ4 ճ6 ৪8 ੪8 ୫8 ૭9 ୨9 ౨9"
SEPARATOR_TWINS = "ノ/ ソ/ ゾ/ ン/ 丿/ 乀/ 乁/ 丶. ∕/ ⁄/ ╱/ ⧸/ ⟋/ ᜵/ 〳/ ・. ‧. ·. ꓸ. ۰. ܁. ܂."
IDEOGRAPH_TWINS = "一- ㄧ- 乛- 丨l 七t 丅t 丁t 十t 〇o ㄒt ㄚy ㄟl ㄨx ㄩu ㄈc ㆺl ㆳl ㆲt 工i 讠i"

# The Cyrillic twins that Russian lacks, and the top-level domains whose languages have them.
NOT_RUSSIAN = {
    "і": "by kz ua бел қаз укр",
    "ј": "mk rs мкд срб",
    "ѕ": "mk мкд",
    "һ": "kz қаз",
} | dict.fromkeys("ԁԍӏԗԛԝҽѵѡ", "")
# Latin letters that pass for others: where each is at home, and its language's other letters.
LOCAL_LETTERS = {"þ": ("is", "áéíóúýæöð"), "ð": ("is fo", "áéíóúýæöøþ"), "ə": ("az", "çğıöşü")}
CATALAN_HOMES = ("cat", "ad", "barcelona", "es")
# The Latin letters that Chromium shows, then those of West Africa, Wales and the Sámi, which it doesn't.
USUAL_LATIN = "a-zß-ķĹ-žơư\u01de-\u01e3\u01e6-\u01f0ǵ\u01f8-\u021bȟ\u0226-\u0233ə\u1ea0-\u1ef9ɓɔɖɗɛƙƴṣṅẁẃẅǥʒ"

# Much-imitated sites, written as in the tracker rules. Only these are told from a name that differs by
# an accent, as `googlé.com` does. A name that is a word with its accents (`äpple.se`) gets no `.*`.
WELL_KNOWN = """
    adidas.* adobe.* airbnb.* alibaba.com aliexpress.* alipay.com amazon.* americanexpress.com android.com
    anthropic.com aol.com apache.org apple.com archive.org atlassian.com azure.com baidu.com
    bankofamerica.com barclays.* bbc.com bbc.co.uk binance.* bing.com bitbucket.org bitcoin.org bitfinex.com
    bitly.com bittrex.com bitwarden.com blockchain.com blogspot.com bloomberg.com booking.com canva.com
    capitalone.com chase.com chatgpt.com citibank.* cloudflare.com cnn.com coinbase.* comdirect.de
    commerzbank.* consorsbank.de deutsche-bank.de deutschepost.de dhl.* discord.com dkb.de docker.com
    docusign.com dpd.* dropbox.* duckduckgo.com ebay.* elster.de epicgames.com ethereum.org etsy.com
    example.com facebook.* fedex.* github.* gitlab.* gmail.* gmx.de gmx.net godaddy.com google.* hotmail.*
    hsbc.* huawei.com ibm.com icloud.* ikea.* imdb.com ing.de instagram.* intuit.com ionos.* irs.gov
    keepass.info klarna.* kleinanzeigen.de kraken.com lastpass.com ledger.com lidl.* linkedin.* live.com
    lloydsbank.com lufthansa.* mail.ru mastercard.* medium.com messenger.com metamask.io microsoft.*
    microsoftonline.com mozilla.org myetherwallet.com n26.com netflix.* nike.com notion.so npmjs.com
    nytimes.com office.com office365.com okta.com onedrive.com openai.com oracle.com otto.de outlook.*
    paypal.* pinterest.* postbank.de proton.me protonmail.com pypi.org python.org raiffeisen.* reddit.*
    revolut.com roblox.com ryanair.com salesforce.com samsung.* santander.* sberbank.ru sharepoint.com
    shopify.com signal.org skype.com slack.com snapchat.com sparkasse.* spiegel.de spotify.*
    stackoverflow.com steamcommunity.com steampowered.com stripe.com t-online.de taobao.com telegram.org
    telekom.de tesla.com theguardian.com tiktok.* trezor.io tumblr.com twitch.tv twitter.* uber.com ups.com
    usps.com venmo.com vimeo.com visa.com vk.com vodafone.* volksbank.* walmart.* web.de wellsfargo.com
    wetransfer.com whatsapp.* wikipedia.org wise.com wordpress.com wordpress.org yahoo.* yandex.*
    youtube.* zalando.* zoom.com zoom.us
""".split()
