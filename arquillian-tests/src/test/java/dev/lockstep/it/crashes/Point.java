package dev.lockstep.it.crashes;

/** A point in the commit of a transaction over the engine's database, the second database and a queue. */
public enum Point {
    BEFORE_PREPARE(Place.FIRST, false, 0, 0),
    BETWEEN_PREPARES(Place.BETWEEN_DATABASES, false, 1, 0),
    BEFORE_THE_DECISION(Place.AFTER_DATABASES, false, 1, 1),
    AFTER_THE_DECISION(Place.FIRST, true, 1, 1),
    BETWEEN_COMMITS(Place.BETWEEN_DATABASES, true, 0, 1),
    BEFORE_THE_LAST_COMMIT(Place.AFTER_DATABASES, true, 0, 0);

    /** In the order of the transaction's resources. */
    public enum Place {
        FIRST,
        BETWEEN_DATABASES,
        AFTER_DATABASES
    }

    final Place place;
    final boolean decided;
    final int preparedInFirst;
    final int preparedInSecond;

    Point(Place place, boolean decided, int preparedInFirst, int preparedInSecond) {
        this.place = place;
        this.decided = decided;
        this.preparedInFirst = preparedInFirst;
        this.preparedInSecond = preparedInSecond;
    }
}
