"""The body that plays on a Minecraft server, through Mineflayer."""

from sapwood.bridge.mineflayer.body import MineflayerBody
from sapwood.bridge.mineflayer.endings import JoinError
from sapwood.bridge.mineflayer.installation import (
    NodeError,
    check_node,
    install_packages,
    packages_installed,
)
from sapwood.bridge.mineflayer.joining import connect, ping
from sapwood.bridge.mineflayer.messages import ServerStatus

__all__ = [
    "JoinError",
    "MineflayerBody",
    "NodeError",
    "ServerStatus",
    "check_node",
    "connect",
    "install_packages",
    "packages_installed",
    "ping",
]
