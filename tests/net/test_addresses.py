"""The private-address block. The resolver and dialer are stand-ins, so nothing is connected to."""

import pytest

from submilli.net import (
    BlockedAddress,
    Client,
    Deadline,
    Network,
    NetworkSettingError,
    TransportError,
)
from submilli.net.urls import parse_url

LOOPBACK = "127.0.0.1 127.255.255.254 ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::"
PRIVATE = """10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.1 100.64.0.0
    100.127.255.255 fc00:: fdff::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:c0a8:1::1"""
OTHER = """169.254.0.1 169.254.255.255 fe80::1 fe80::1%2 febf::1 255.255.255.255 0.0.0.0 0.1.2.3 ::
    192.0.0.8 198.18.0.0 198.19.255.255 224.0.0.1 239.255.255.255 240.0.0.1 fec0::1 ff02::1
    ::ffff:169.254.0.1 ::ffff:0.0.0.0 64:ff9b::a9fe:1 2002:a9fe:1::"""
PUBLIC = """9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 192.0.2.1
    198.17.255.255 198.20.0.0 223.255.255.255 2001:db8::1 64:ff9b::cb00:7107 2002:cb00:7107::"""


def dialled(answers, url="http://service.test/", **grants):
    """The addresses that a request tries to connect to. Each attempt is refused."""
    attempts = []

    def record(address, port):
        attempts.append(address)
        raise ConnectionRefusedError(111, "Connection refused")

    resolver = answers if callable(answers) else lambda host: answers
    client = Client(Network(resolver=resolver, dialer=record, **grants))
    with pytest.raises(TransportError), client.open("GET", parse_url(url), {}, None, Deadline(5)):
        pass
    return attempts


@pytest.mark.parametrize(
    ("address", "grant"),
    [(address, "allow_localhost") for address in LOOPBACK.split()]
    + [(address, "allow_private") for address in PRIVATE.split()]
    + [(address, "allow_ip") for address in OTHER.split()],
)
def test_a_closed_address_opens_only_with_its_own_grant(address, grant):
    others = {name: True for name in ("allow_localhost", "allow_private") if name != grant}
    with pytest.raises(BlockedAddress, match=rf"service\.test.*{grant}"):
        dialled([address], allow_ip=["203.0.113.0/24"], **others)
    assert len(dialled([address], allow_ip=[address.partition("%")[0]])) == 1
    if grant != "allow_ip":
        assert len(dialled([address], **{grant: True})) == 1


@pytest.mark.parametrize("address", PUBLIC.split())
def test_an_address_outside_the_table_is_open(address):
    assert dialled([address]) == [address]


def test_closed_answers_are_dropped_and_the_rest_tried_in_order():
    answers = ["10.0.0.1", "203.0.113.1", "127.0.0.1", "203.0.113.2"]
    assert dialled(answers) == ["203.0.113.1", "203.0.113.2"]


def test_a_name_is_looked_up_once_so_a_second_answer_cannot_win():
    answers = iter([["203.0.113.1"], ["10.0.0.1"]])
    assert dialled(lambda host: next(answers)) == ["203.0.113.1"]


@pytest.mark.parametrize(
    "host", ["2130706433", "0x7f.1", "0177.0.0.1", "127.1.", "0x7f.1..", "①②⑦.0.0.1", "[::1]"]
)
def test_every_spelling_of_an_address_is_tested_as_that_address(host):
    with pytest.raises(BlockedAddress, match="allow_localhost"):
        dialled(["203.0.113.1"], f"http://{host}/")


def test_a_range_opens_its_members_and_their_wrapped_forms():
    answers = ["10.1.2.3", "64:ff9b::a01:204", "10.2.0.1"]
    assert dialled(answers, allow_ip="10.1.0.0/16") == answers[:2]


def test_a_name_without_answers_connects_nowhere():
    assert dialled([]) == []


@pytest.mark.parametrize(
    "setting",
    [
        {"allow_ip": ["intranet"]},
        {"proxy": "socks5://user:hunter2@proxy.test"},
        {"proxy": "proxy.test:3128"},
        {"ca_file": "/no/such/file.pem"},
        {"ca_file": __file__},
    ],
)
def test_an_unusable_setting_is_refused_at_once(setting):
    with pytest.raises(NetworkSettingError, match=next(iter(setting))) as raised:
        Network(**setting)
    assert "hunter2" not in str(raised.value)


def test_the_proxy_password_is_not_shown():
    assert "hunter2" not in repr(Network(proxy="http://user:hunter2@proxy.test:3128"))
