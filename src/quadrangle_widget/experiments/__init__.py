"""Policies, and measuring them and the games over many deals."""
