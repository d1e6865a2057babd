"""A System as GMs write it: the `Kernel` and `Firewall` lines."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from companion.core.errors import Malformed, on_line, require_range
from companion.core.headers import repeated, split_header, squeezed
from companion.core.messages import Message, msg
from companion.core.text import Line, number, unknown_word
from companion.intrusion import system as limits
from companion.intrusion.system import (
    RATINGS,
    Firewall,
    Kernel,
    System,
    check_part_name,
    check_rating,
)

FIELDS = {
    "kernel": ("cpu", "memory", "devices", "name"),
    "firewall": ("encryption", "authentication", "kernel", "name"),
}
_PARTS = {
    "kernel": (msg("Kernel"), limits.MOST_KERNELS),
    "firewall": (msg("Firewall"), limits.MOST_FIREWALLS),
}
_DEVICES = {squeezed(name): name for name in ("motherboard", "power_supply", "video_card")}
_KEY = re.compile(r"(kernel|firewall) ?#? ?(\d{0,9}) ?(.*)")
_DEVICE = re.compile(r"([a-z][a-z _-]*):? ?(-?\d+)(?: ?: ?(\d+))?[ ,;.]*(?:and )?")

Part = dict[str, Line]


def is_stat(text: str) -> bool:
    return ":" in text and bool(_KEY.fullmatch(split_header(text)[0]))


def _devices(text: str) -> dict[str, Any]:
    devices: dict[str, Any] = {"storage": ()}
    rest = "" if text.casefold() in ("none", "-") else text.casefold()
    while rest:
        found = _DEVICE.match(rest)
        name = squeezed(found[1]) if found else ""
        if found and name == "storage" and found[3]:
            devices["storage"] += ((number(found[2]) or 10, number(found[3]) or 10),)
        elif found and name in _DEVICES and not found[3]:
            if _DEVICES[name] in devices:
                raise Malformed(msg("A Kernel has one {device}.", device=RATINGS[_DEVICES[name]]))
            devices[_DEVICES[name]] = number(found[2]) * (-1 if found[1].endswith(" -") else 1)
        else:
            raise unknown_word(
                rest, ("Motherboard 2", "Power Supply 3", "Storage 8:3", "Video Card 1")
            )
        rest = rest[found.end() :]
    return devices


def _first_line(part: Part) -> int:
    return min(line.number for line in part.values())


def _rating(part: Part, name: str, owner: Message) -> int:
    if name not in part:
        with on_line(_first_line(part)):
            raise Malformed(msg("{part} has no {rating} line.", part=owner, rating=RATINGS[name]))
    with on_line(part[name].number):
        return check_rating(name, number(part[name].text))


def _name(part: Part) -> str:
    if "name" not in part:
        return ""
    with on_line(part["name"].number):
        return check_part_name(part["name"].text)


def _in_order(parts: dict[int, Part], noun: Message, last_line: int) -> list[tuple[Message, Part]]:
    for wanted in range(1, max(parts, default=1) + 1):
        if wanted not in parts:
            with on_line(_first_line(parts[max(parts)]) if parts else last_line):
                raise Malformed(
                    msg("{part} {n} is missing: they are numbered from 1.", part=noun, n=wanted)
                )
    return [(msg("{part} {n}", part=noun, n=n), parts[n]) for n in sorted(parts)]


def read_system(lines: list[Line], last_line: int) -> System:
    """Reads a stat block's lines. `last_line` is blamed when a part is missing altogether."""
    parts: dict[str, dict[int, Part]] = {"kernel": defaultdict(dict), "firewall": defaultdict(dict)}
    above, owners = 1, dict[int, int]()
    for line in lines:
        key, value = split_header(line.text)
        found = _KEY.fullmatch(key)
        assert found
        kind, index, field = found[1], int(found[2] or 1), found[3].replace("devices", "device")
        field = "devices" if field == "device" else field
        with on_line(line.number):
            if field not in FIELDS[kind]:
                raise unknown_word(found[3] or key, FIELDS[kind])
            require_range(
                msg("The number of a {part}", part=_PARTS[kind][0]), index, 1, _PARTS[kind][1]
            )
            if field in parts[kind][index]:
                raise repeated(key, parts[kind][index][field].number)
        parts[kind][index][field] = Line(line.number, value)
        if field == "name":
            continue
        if kind == "kernel":
            above = index
        else:
            owners.setdefault(index, above)

    kernels, firewalls = list[Kernel](), list[Firewall]()
    for name, part in _in_order(parts["kernel"], _PARTS["kernel"][0], last_line):
        cpu, memory = _rating(part, "cpu", name), _rating(part, "memory", name)
        kernels.append(Kernel(cpu, memory, name=_name(part)))
        if "devices" in part:
            with on_line(part["devices"].number):
                kernels[-1] = replace(kernels[-1], **_devices(part["devices"].text))
                kernels[-1].check()
    for name, part in _in_order(parts["firewall"], _PARTS["firewall"][0], last_line):
        ratings = _rating(part, "encryption", name), _rating(part, "authentication", name)
        called = _name(part)
        with on_line(part["kernel"].number if "kernel" in part else _first_line(part)):
            owner = owners[len(firewalls) + 1]
            if "kernel" in part:
                owner = number(part["kernel"].text.lstrip("#"))
            require_range(msg("A Firewall's Kernel"), owner, 1, len(kernels))
            firewalls.append(Firewall(*ratings, owner - 1, called))
            kernels[owner - 1].check_load(owner, sum(w.kernel == owner - 1 for w in firewalls))
    return System(tuple(kernels), tuple(firewalls))


def write_text(key: str, text: str) -> list[str]:
    """Returns a `Key: ...` line for each line of the text."""
    return [f"{key}: {line}".rstrip() for line in text.splitlines()]


def write_system(system: System) -> list[str]:
    lines = [f"System: {system.name}"] if system.name else []
    several = len(system.kernels) > 1
    for index, kernel in enumerate(system.kernels, 1):
        name, plain = f"Kernel #{index}" if several else "Kernel", Kernel(0, 1)
        devices = [
            f"{RATINGS[device]} {getattr(kernel, device)}"
            for device in _DEVICES.values()
            if getattr(kernel, device) != getattr(plain, device)
        ] + [f"Storage {a}:{b}" for a, b in kernel.storage]
        lines += write_text(f"{name} Name", kernel.name)
        lines += [f"{name} CPU: {kernel.cpu}", f"{name} Memory: {kernel.memory}"]
        if devices:
            lines.append(f"{name} Devices: {', '.join(devices)}")
    for index, firewall in enumerate(system.firewalls, 1):
        lines += write_text(f"Firewall #{index} Name", firewall.name)
        lines.append(f"Firewall #{index} Encryption: {firewall.encryption}")
        lines.append(f"Firewall #{index} Authentication: {firewall.authentication}")
        if several:
            lines.append(f"Firewall #{index} Kernel: {firewall.kernel + 1}")
    return lines + write_text("Reward", system.reward)
