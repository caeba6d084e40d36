"""Cards, rules, piles and the referee: everything that decides what is legal."""
