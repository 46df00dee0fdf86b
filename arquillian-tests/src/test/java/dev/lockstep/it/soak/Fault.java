package dev.lockstep.it.soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** What the soak can kill. */
enum Fault {
    SERVER,
    ENGINE_POSTGRES,
    SERVER_AND_ITS_POSTGRES,
    SAVINGS_POSTGRES,
    ENGINE_CONNECTION,
    SAVINGS_CONNECTION,
    FREEZE,
    ORDERLY_RESTART;

    /** The numbers are fixed, so that no seed makes an easy run. The seed chooses the order. */
    static List<Fault> plan(int count, Random random) {
        return plan(
                count,
                2 * ((count * 12 + 99) / 100),
                List.of(SERVER, ENGINE_POSTGRES, SERVER_AND_ITS_POSTGRES, SAVINGS_POSTGRES),
                random);
    }

    static List<Fault> planForFarm(int count, Random random) {
        return plan(
                count,
                5 * ((count * 8 + 99) / 100),
                List.of(SERVER, FREEZE, ORDERLY_RESTART, ENGINE_POSTGRES, SAVINGS_POSTGRES),
                random);
    }

    private static List<Fault> plan(int count, int kills, List<Fault> kinds, Random random) {
        var plan = new ArrayList<Fault>();
        for (int i = 0; i < count; i++) {
            plan.add(i < kills ? kinds.get(i % kinds.size()) : i % 2 == 0 ? ENGINE_CONNECTION : SAVINGS_CONNECTION);
        }
        Collections.shuffle(plan, random);
        return plan;
    }
}
