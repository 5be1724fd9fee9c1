"""The numbered rules, as pure functions: no I/O, no clock, no randomness of their own.

A function's docstring begins with the number of its rule. One that can forbid something returns
a short reason, which the use case puts into words.

    tables         T1–T6    tables, sessions and seats
    story_dice     S1–S5    Story Dice
    fate_dice      F1–F4    getting fate dice
    rolls          F5–F7    boosting, how long a roll is open, and what it comes to
    helping        F8
    combat         F9, F12, F13    Armor Class, healing and battles
    fumbling       F10, F11
    gm             G1–G6    the GM's dice, and NPCs with their own
    saved_attacks  A1–A3
    kinds          D1–D3    what a roll is for, and its naturals; D5 is in `rolls`
    hits           D4, D6   hits, criticals and damage
    checks         D7       called checks
    monsters       B1, N3
    turns          B2, B5, B6    initiative, turns and companions
    hit_points     B3, B4, H7, H9    hit points, and what players see of foes
    damage_dice    H1–H3    rolling damage
    blows          H5, H6, H8    what a blow leaves after a save, defences and Adjust
    impacts        N1       which rolls land as one blow
    routines       N2
    effects        E1, E3, E4    what effects do, how long they last and what they follow
    modifiers      E2       what they do to one roll
    conditions     E5
    standing_orders  P2     when a post's orders spend a die
"""
