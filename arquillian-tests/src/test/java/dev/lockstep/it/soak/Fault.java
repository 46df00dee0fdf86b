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
    SAVINGS_CONNECTION;

    /** The numbers are fixed, so that no seed makes an easy run. The seed chooses the order. */
    static List<Fault> plan(int count, Random random) {
        int kills = Math.min(count, 2 * ((count * 12 + 99) / 100));
        var plan = new ArrayList<Fault>();
        for (int i = 0; i < count; i++) {
            plan.add(i < kills ? values()[i % 4] : i % 2 == 0 ? ENGINE_CONNECTION : SAVINGS_CONNECTION);
        }
        Collections.shuffle(plan, random);
        return plan;
    }
}
