"""The verbs of format strings: printf's in C, Go, Java, Objective-C and Python, and strftime's.

    % [ argument ] [ flags ] [ width ] [ .precision ] [ length ] letter

A verb competes with an escape (`%20d`), an escape that was cut off (`%C`) and a percent sign (`50%off`).
"""

from urlchips.codec.sets import HEX

_ARGUMENT = r"(?: [1-9][0-9]?\$ | \[[1-9][0-9]?\] | \(\w{1,80}\) )"  # `%1$s`, `%[1]s`, `%(name)s`
_NUMBER = r"(?: [0-9]{1,3} | (?: \[[1-9]\] )? \* )"
_LAYOUT = rf"[-+\#,'<0]{{0,3}} {_NUMBER}? (?: \. {_NUMBER}? )? (?: \[[1-9]\] )?"
_WITH_LENGTH = r"(?: (?: hh? | ll? | [jqtz] | I64 | I32 ) [diouxX] | [lL] [cefgs] )"
_CONVERSION = rf"(?: {_WITH_LENGTH} | [tT][A-Za-z] | [A-Za-z@] )"
# With flags, the rarer letters are more often a word in a query: `5+%+a+year`.
_USUAL_CONVERSION = rf"(?: {_WITH_LENGTH} | [dfgqsuvxX@] | (?<! [-+,'\#] ) [A-Za-z] )"
# No link has these escapes of control characters, unless it holds binary data, where escapes stand in rows.
_PADDED = rf"""
    (?<! %[0189A-Fa-f]{HEX} ) % (?: 0[1-8] | 1[0-9] ) (?: \.[0-9] )?
    (?: {_WITH_LENGTH} | [dfisuvxX] ) (?! %(?!0[1-8][dxX]) {HEX}{{2}} )
"""
_AFTER_NO_NUMBER = rf"(?: (?<![0-9]) | (?<= %{HEX}{{2}} ) )"
_END_OF_WORD = r"(?: (?! [A-Za-z0-9\xc0-\u024f] ) | (?= [xT]% ) )"  # also `%dx%d` and `%dT%H`

VERB = rf"""(?x:
    (?=%)
    (?: % {_ARGUMENT} {_LAYOUT} {_CONVERSION}
      | (?: {_PADDED}
          | (?! %{HEX}{{2}} )
            (?: % (?: [sv] | ll?[du] )                                  # even after a number: `:8080%s`
              | {_AFTER_NO_NUMBER} %
                (?: (?<! %[89A-Fa-f]{HEX}% ) (?: [df] | [abceA-F] (?!\Z) )   # or else half an escape
                  | (?! {HEX} ) [A-Za-z@] | {_WITH_LENGTH} | t[A-Z]
                  | (?! [A-Za-z@] ) {_LAYOUT} {_USUAL_CONVERSION}
                )
            )
            (?! % (?: [&\#] | \Z ) )                                    # SQL's `%a%`
        )
        {_END_OF_WORD}
    )
)"""
# A verb where nothing sets it apart from a percent sign: `%dpx`, `%sindex.html`, `v2%d`, `50%x`.
POSSIBLE_VERB = rf"(?x) {_AFTER_NO_NUMBER} %[sdv] | %[dfiqux@] {_END_OF_WORD}"
