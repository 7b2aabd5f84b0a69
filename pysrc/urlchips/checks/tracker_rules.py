"""Which parameters track people, who sets them, and what for.

Names are matched without regard to case, and a final `*` stands for any ending. A name that is
an ordinary word or abbreviation needs `sites`. A site covers its subdomains, and `amazon.*`
covers the country domains.
"""

from typing import NamedTuple


class Rule(NamedTuple):
    owner: str
    purpose: str  # the end of a `purpose.` message key
    names: str
    sites: str = ""


RULES = (
    # Campaign labels
    Rule("Google Analytics", "campaign", "utm_*"),
    Rule("Matomo", "campaign", "mtm_* matomo_* piwik_campaign piwik_kwd piwik_keyword"),
    Rule("Matomo", "campaign", "pk_campaign pk_kwd pk_keyword pk_source pk_medium pk_content pk_cid"),
    Rule("Adobe Analytics", "campaign", "s_cid s_kwcid"),
    Rule("HubSpot", "campaign", "hsa_acc hsa_ad hsa_cam hsa_grp hsa_kw hsa_la hsa_mt hsa_net"),
    Rule("HubSpot", "campaign", "hsa_ol hsa_src hsa_tgt hsa_ver hsCtaTracking _hsmi"),
    Rule("Mailchimp", "campaign", "mc_cid"),
    Rule("Openstat", "campaign", "_openstat"),
    Rule("Triple Whale", "campaign", "tw_source tw_campaign tw_term tw_content tw_adid"),
    Rule("GoDataFeed", "campaign", "gdfms gdftrk gdffi"),
    Rule("Marin", "campaign", "mkwid pcrid"),
    Rule("Google Ads", "campaign", "gad_source gad_campaignid gclsrc"),
    Rule("Google Merchant Center", "campaign", "gPromoCode gQT"),
    Rule("Mapp", "campaign", "wt_mc wt_zmc"),
    Rule("Piano Analytics", "campaign", "xtor at_medium at_campaign"),
    Rule("Wunderkind", "campaign", "sms_source sms_click"),
    # Clicks on advertisements and posts
    Rule("Google Ads", "click", "gclid gbraid wbraid dclid"),
    Rule("Google Shopping", "click", "srsltid"),
    Rule("Meta", "click", "fbclid fb_action_ids fb_action_types fb_comment_id"),
    Rule("Microsoft Advertising", "click", "msclkid"),
    Rule("X", "click", "twclid"),
    Rule("TikTok", "click", "ttclid"),
    Rule("LinkedIn", "click", "li_fat_id"),
    Rule("Reddit", "click", "rdt_cid"),
    Rule("Pinterest", "click", "epik"),
    Rule("Snapchat", "click", "ScCid"),
    Rule("Nextdoor", "click", "ndclid"),
    Rule("Yandex", "click", "yclid ymclid ysclid"),
    Rule("Yahoo", "click", "vmcid"),
    Rule("Rokt", "click", "rtid"),
    Rule("Adobe Advertising", "click", "ef_id"),
    Rule("Shopify", "click", "syclid"),
    Rule("Unicorn", "click", "unicorn_click_id"),
    Rule("Rockerbox", "click", "rb_clickid"),
    Rule("Wicked Reports", "click", "wickedid"),
    Rule("Branch", "click", "_branch_match_id _branch_referrer"),
    Rule("Impact", "affiliate", "irclickid"),
    Rule("CJ", "affiliate", "cjevent"),
    Rule("eBay", "affiliate", "mkevt mkcid mkrid"),
    # Recognising a visitor across sites
    Rule("Google Analytics", "visitor", "_ga _gl"),
    Rule("HubSpot", "visitor", "__hsfp __hssc __hstc"),
    Rule("Omeda", "visitor", "oly_anon_id"),
    Rule("Yahoo", "referrer", "guce_referrer guce_referrer_sig"),
    Rule("Instagram", "share", "igshid igsh"),
    Rule("Meta", "share", "mibextid"),
    # Recipients of newsletters. These stay on unsubscribe and web-view pages.
    Rule("Mailchimp", "recipient", "mc_eid"),
    Rule("Marketo", "recipient", "mkt_tok"),
    Rule("HubSpot", "recipient", "_hsenc"),
    Rule("Klaviyo", "recipient", "_ke _kx"),
    Rule("Kit", "recipient", "ck_subscriber_id"),
    Rule("Hive", "recipient", "h_sid h_slt"),
    Rule("Drip", "recipient", "__s"),
    Rule("beehiiv", "recipient", "_bhlid"),
    Rule("Piano Analytics", "recipient", "at_recipient_id at_recipient_list"),
    Rule("Blackbaud", "recipient", "bbeml"),
    Rule("Blueshift", "recipient", "bsft_clkid bsft_uid"),
    Rule("Salesforce Marketing Cloud", "recipient", "et_rid sfmc_id sfmc_activityid"),
    Rule("MailerLite", "recipient", "ml_subscriber ml_subscriber_hash"),
    Rule("Ometria", "recipient", "oft_c oft_ck oft_d oft_id oft_ids oft_k oft_lk oft_sk"),
    Rule("Omeda", "recipient", "oly_enc_id"),
    Rule("Emarsys", "recipient", "sc_customer sc_eh sc_uid"),
    Rule("Squarespace", "recipient", "ss_email_id"),
    Rule("Vero", "recipient", "vero_conv vero_id"),
    Rule("ActiveCampaign", "recipient", "vgo_ee"),
    Rule("Bronto", "recipient", "_bta_tid _bta_c"),
    Rule("Listrak", "recipient", "trk_contact trk_msg trk_module trk_sid"),
    Rule("Springbot", "recipient", "redirect_log_mongo_id redirect_mongo_id sb_referer_host"),
    Rule("Dotdigital", "recipient", "dm_i"),
    Rule("Wunderkind", "recipient", "sms_uph"),
    # Shops
    Rule("Amazon", "referrer", "ref ref_ pd_rd_* pf_rd_* qid sr sprefix crid dib dib_tag", "amazon.*"),
    Rule("Amazon", "share", "content-id social_share starsLeft", "amazon.*"),
    Rule("Amazon", "affiliate", "tag linkCode linkId ascsubtag creative creativeASIN camp", "amazon.*"),
    Rule("eBay", "affiliate", "campid toolid customid", "ebay.*"),
    Rule("eBay", "referrer", "_trksid _trkparms amdata itmmeta itmprp", "ebay.*"),
    Rule("eBay", "share", "ssspo sssrc ssuid widget_ver media", "ebay.*"),
    Rule("AliExpress", "referrer", "spm scm scm_id scm-url pvid algo_* gatewayAdapt", "aliexpress.*"),
    Rule("AliExpress", "affiliate", "aff_* sk terminal_id afSmartRedirect", "aliexpress.*"),
    Rule("Etsy", "referrer", "ref click_key click_sum ga_* organic_search_click", "etsy.com"),
    Rule("Walmart", "referrer", "athbdg athcpid athpgid athznid athena wmlspartner", "walmart.*"),
    Rule("Temu", "share", "refer_page_* refer_share_* share_uin _x_*", "temu.com"),
    Rule("Booking.com", "affiliate", "aid label", "booking.com"),
    # Video and music
    Rule("YouTube", "share", "si feature pp", "youtube.com youtu.be youtube-nocookie.com"),
    Rule("Spotify", "share", "si dlsi nd", "spotify.com spotify.link"),
    Rule("SoundCloud", "share", "si ref", "soundcloud.com"),
    Rule("Vimeo", "share", "share fl fe", "vimeo.com"),
    Rule("Twitch", "share", "tt_medium tt_content", "twitch.tv"),
    Rule("Netflix", "referrer", "trackId trkid tctx", "netflix.com"),
    Rule("Bilibili", "share", "spm_id_from vd_source share_*", "bilibili.com"),
    Rule("TikTok", "share", "_r _t _d is_from_webapp is_copy_url sender_device", "tiktok.com"),
    Rule("TikTok", "share", "sender_web_id web_id share_app_id share_link_id u_code", "tiktok.com"),
    # Social sites, search and news
    Rule("X", "share", "s t ref_src ref_url", "x.com twitter.com"),
    Rule("Facebook", "referrer", "ref fref hc_ref refsrc __tn__ __cft__* __xts__*", "facebook.com"),
    Rule("Facebook", "share", "sfnsn rdid share_url", "facebook.com fb.watch"),
    Rule("Instagram", "share", "ig_rid ig_mid", "instagram.com"),
    Rule("Threads", "share", "xmt slof", "threads.net threads.com"),
    Rule("LinkedIn", "referrer", "trk trkInfo trackingId refId lipi rcm", "linkedin.com"),
    Rule("Reddit", "share", "share_id rdt ref ref_source ref_campaign", "reddit.com"),
    Rule("Pinterest", "share", "sender sfo", "pinterest.*"),
    Rule("Snapchat", "share", "share_id", "snapchat.com"),
    Rule("Medium", "referrer", "source", "medium.com"),
    Rule("Google", "referrer", "ved ei sxsrf sca_esv gs_lcp gs_lcrp gs_lp iflsig", "google.*"),
    Rule("The New York Times", "share", "smid smtyp referringSource", "nytimes.com"),
)

# Pages that need to know the recipient, and for which names. An empty string means all of them.
NEEDS_RECIPIENT = (
    ("unsub|opt-?_?out|abmeld|abbestell|austragen|preferences|subscription|web_?-?view", ""),
    ("/email/", "h_sid h_slt"),
)
