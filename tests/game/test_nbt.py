import io

import pynbt
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.game import nbt
from sapwood.game.gradual import at_once

LEAVES = st.one_of(
    st.integers(-128, 127).map(lambda n: (pynbt.TAG_Byte(n), n)),
    st.integers(-(2**63), 2**63 - 1).map(lambda n: (pynbt.TAG_Long(n), n)),
    st.floats(allow_nan=False).map(lambda n: (pynbt.TAG_Double(n), n)),
    st.text("a\u00e9\u57ce", max_size=4).map(lambda text: (pynbt.TAG_String(text), text)),
    st.binary(max_size=4).map(lambda data: (pynbt.TAG_Byte_Array(data), data)),
    st.lists(st.integers(-9, 9), max_size=3).map(lambda ns: (pynbt.TAG_Int_Array(ns), tuple(ns))),
)


def compound(pairs):
    return pynbt.TAG_Compound({k: v[0] for k, v in pairs.items()}), {k: v[1] for k, v in pairs.items()}


def listed(pairs):
    alike = [pair for pair in pairs if type(pair[0]) is type(pairs[0][0])]
    kind = type(alike[0][0]) if alike else pynbt.TAG_End
    return pynbt.TAG_List(kind, [tag for tag, _ in alike]), [value for _, value in alike]


def compounds(values):
    return st.dictionaries(st.sampled_from("abc"), values, max_size=3).map(compound)


def written(tag):
    file = io.BytesIO()
    pynbt.NBTFile(value=tag).save(file)
    return file.getvalue()


@given(
    compounds(st.recursive(LEAVES, lambda inner: compounds(inner) | st.lists(inner, max_size=3).map(listed)))
)
def test_it_reads_whatever_another_library_wrote(pair):
    assert nbt.parse(written(pair[0])) == pair[1]


def test_text_is_read_as_java_writes_it():
    assert nbt.parse(b"\x0a\0\0\x08\0\1a\0\x08\xc0\x80\xed\xa0\xbd\xed\xb8\x80\0") == {"a": "\0\U0001f600"}


def test_what_a_sieve_drops_does_not_count_toward_the_limit():
    entries = [compound({key: (pynbt.TAG_Int(n), n) for key in "abc"}) for n in range(20)]
    data = written(compound({"list": listed(entries)})[0])

    assert at_once(nbt.parsing(data, 20, {"list": lambda entry: entry["a"] == 7})) == {
        "list": [entries[7][1]]
    }
    with pytest.raises(nbt.TooIntricate):
        at_once(nbt.parsing(data, 20, {}))
