"""Pods: tables of three to eight, seated for variety or by points, with an optional cut."""
