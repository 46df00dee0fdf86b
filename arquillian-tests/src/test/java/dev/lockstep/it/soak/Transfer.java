package dev.lockstep.it.soak;

import java.math.BigDecimal;
import java.util.Map;
import java.util.SplittableRandom;

/** One order to the bank. It follows from the seed and its number. */
record Transfer(int number, long checking, long savings, BigDecimal amount) {
    /** One in so many overdraws its savings account, after its checking account has been credited. */
    private static final int OVERDRAFTS = 200;

    private static final int RUN = 500;

    static Transfer of(long seed, int number) {
        var random = new SplittableRandom(seed * 1_000_000_007L + number);
        BigDecimal amount = random.nextInt(OVERDRAFTS) == 0
                ? Bank.OPENING_BALANCE.multiply(BigDecimal.TEN).negate()
                : BigDecimal.valueOf(random.nextInt(-10_000, 10_000), 2);
        return new Transfer(number, random.nextInt(Bank.ACCOUNTS) + 1, random.nextInt(Bank.ACCOUNTS) + 1, amount);
    }

    /** In runs, since only neighbours share a commit. */
    String workflow() {
        return number / RUN % 2 == 0 ? "transfer" : "transfer-shared";
    }

    boolean overdraws() {
        return amount.abs().compareTo(Bank.OPENING_BALANCE) > 0;
    }

    Map<String, Object> input() {
        return Map.of("reference", String.valueOf(number), "checking", checking, "savings", savings, "amount", amount);
    }
}
