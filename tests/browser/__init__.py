"""Tests of the built site in real browsers. The folders mirror web/. Begin with player.py."""
