"""What the page says before the Controller runs, or without it. The build translates these."""

from companion.core.messages import msg

WORDS = {
    "about": msg("Reads your real dice through the camera, and keeps the score."),
    "downloading": msg("Downloading, this once. After that it works with no network."),
    "starting": msg("Starting..."),
    "elsewhere": msg("Dice Companion is now open in another tab or window."),
    "here": msg("Continue here"),
    "again": msg("Try again"),
    "insecure": msg("This page works only from an address that starts with https."),
    "blocked": msg(
        "This browser lets the page store nothing, so games could not be saved. "
        "Allow cookies and site data for this address."
    ),
    "failed": msg("Dice Companion could not start. Check the connection."),
    "crashed": msg("Dice Companion has stopped. Your games are saved."),
}
