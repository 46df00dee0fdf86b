-- One account in 5,000 has no rate, and one in 7,001 is overdrawn.
insert into savings (id, balance, rate)
select n,
       case when n % 7001 = 0 then -50 else 1000 + n % 9000 end,
       case when n % 5000 <> 0 then 0.0365 end
from generate_series(1, 500000) n;
