"""What people call the things that saved games' digests name. Reading it loads no rules."""

from companion.core.messages import msg

ACTIONS = {
    "Stash": msg("Private Stash"),
    "Job": msg("Two-Man Job"),
    "Documents": msg("Classified Documents"),
    "Password": msg("Password Database"),
    "Deal": msg("Back Door Deal"),
    "Encrypt": msg("Encryption"),
    "Party": msg("Office Party"),
}
