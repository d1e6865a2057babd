"""What people call the things that saved games' digests name. Reading it loads no rules."""

from companion.core.messages import msg

ENDINGS = {
    "cracked": msg("System cracked"),
    "locked-down": msg("Lock Down"),
    "disconnected": msg("Disconnected"),
}
READY_MADE = {
    "Door Lock": msg("Door Lock"),
    "Street Camera": msg("Street Camera"),
    "Delivery Drone": msg("Delivery Drone"),
    "Clinic Records": msg("Clinic Records"),
    "Bank Vault": msg("Bank Vault"),
    "Corporate Mainframe": msg("Corporate Mainframe"),
}
