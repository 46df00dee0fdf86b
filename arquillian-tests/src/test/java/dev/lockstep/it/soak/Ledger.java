package dev.lockstep.it.soak;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the customers ordered, what they were told, and which receipts they got. The server has no part in it. */
final class Ledger {
    /** JMS orders wait while so many are unfinished, which keeps both ways in busy until the end. */
    private static final int BACKLOG = 500;

    enum Fate {
        /** Must happen exactly once. */
        ACKNOWLEDGED,
        /** No answer came, so it may happen once or not at all. */
        UNKNOWN,
        /** The server said that nothing was done. */
        DECLINED
    }

    private final long seed;
    private final int wanted;
    private final List<Fate> fates = new ArrayList<>();
    private final Map<Integer, String> receipts = new HashMap<>();
    private final Map<String, Integer> acknowledgedBy = new HashMap<>();
    private final List<String> complaints = new ArrayList<>();
    private int acknowledged;
    private int finished;
    private boolean faultsAreOver;

    Ledger(long seed, int wanted) {
        this.seed = seed;
        this.wanted = wanted;
    }

    synchronized void faultsAreOver() {
        faultsAreOver = true;
    }

    /** Every fault must meet transfers under way. */
    synchronized boolean wantsMore() {
        return acknowledged < wanted || !faultsAreOver;
    }

    synchronized boolean hasRoom() {
        return wantsMore() && acknowledged - finished < BACKLOG;
    }

    synchronized Transfer order() {
        fates.add(Fate.UNKNOWN);
        return transfer(fates.size() - 1);
    }

    synchronized void acknowledge(Transfer transfer, String way) {
        fates.set(transfer.number(), Fate.ACKNOWLEDGED);
        acknowledgedBy.merge(way, 1, Integer::sum);
        acknowledged++;
        finished += receipts.containsKey(transfer.number()) ? 1 : 0;
    }

    synchronized void decline(Transfer transfer) {
        fates.set(transfer.number(), Fate.DECLINED);
    }

    /** The broker hands out a message again if it crashed before our commit. One that was sent twice has two ids. */
    synchronized void receive(int number, boolean refused, String messageId) {
        String earlier = receipts.putIfAbsent(number, messageId);
        if (earlier == null && fates.get(number) == Fate.ACKNOWLEDGED) {
            finished++;
        } else if (earlier != null && !earlier.equals(messageId)) {
            complain("Transfer " + number + " has two receipts.");
        }
        if (refused != transfer(number).overdraws()) {
            complain("Transfer " + number + (refused ? " was refused." : " overdrew its account."));
        }
    }

    synchronized void complain(String complaint) {
        complaints.add(complaint);
    }

    /** How many acknowledged transfers have their receipt. */
    synchronized int finished() {
        return finished;
    }

    synchronized boolean isSettled() {
        return !wantsMore() && hasAllReceipts();
    }

    synchronized boolean hasAllReceipts() {
        return finished == acknowledged;
    }

    /** Those that have a receipt, and so must be in the books unless they overdraw. */
    synchronized List<Transfer> receipted() {
        return receipts.keySet().stream().map(this::transfer).toList();
    }

    synchronized List<String> complaints() {
        var all = new ArrayList<>(complaints);
        for (int number = 0; number < fates.size(); number++) {
            if (fates.get(number) == Fate.ACKNOWLEDGED && !receipts.containsKey(number)) {
                all.add("Transfer " + number + " was acknowledged, but has no receipt.");
            } else if (fates.get(number) == Fate.DECLINED && receipts.containsKey(number)) {
                all.add("Transfer " + number + " was declined, but has a receipt.");
            }
        }
        return Bank.firstFew(all);
    }

    synchronized String summary() {
        var counts = new EnumMap<Fate, Integer>(Fate.class);
        fates.forEach(fate -> counts.merge(fate, 1, Integer::sum));
        return "Transfers: %s, acknowledged by %s. Receipts: %d, of which %d for overdrafts."
                .formatted(
                        counts,
                        acknowledgedBy,
                        receipts.size(),
                        receipted().stream().filter(Transfer::overdraws).count());
    }

    private Transfer transfer(int number) {
        return Transfer.of(seed, number);
    }
}
