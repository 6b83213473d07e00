"""What a seat may see of a fight. This is decided here and nowhere else.

`state` gives a seat its view of the state, `log` the `facts` of each record, and `review` what else the
reports and statistics need. `preparation` makes what was hidden before the first round so from the start.
All of it is data that is built up from what is known to be no secret, so whatever is added to the state or
to an event later stays out until it is listed here.
"""
