package dev.lockstep.core.interpreter;

import java.util.List;

/**
 * The numbers of the stored format. Every release reads what earlier ones wrote, so lists here only grow at their end,
 * and a change of layout takes a new {@link #VERSION}.
 *
 * <p>A state is its version, its status, a mask of the optional fields that follow, those fields, and then the tree of
 * frames with parents first. A frame is its step's path, a mask, and its fields.
 */
final class StateFormat {
    static final int VERSION = 1;

    static final List<Status> STATUSES = List.of(
            Status.RUNNING, Status.WAITING, Status.FAULTED, Status.COMPLETED, Status.CANCELLED, Status.TERMINATED);
    static final List<Frame.Stage> STAGES = List.of(
            Frame.Stage.ACTIVE, Frame.Stage.NEW, Frame.Stage.UNWINDING, Frame.Stage.PARTING, Frame.Stage.BACKOFF);
    static final List<Frame.Fate> FATES = List.of(Frame.Fate.CANCEL, Frame.Fate.RETRY, Frame.Fate.SKIP);
    static final List<Unit.Isolation> ISOLATIONS =
            List.of(Unit.Isolation.READ_COMMITTED, Unit.Isolation.REPEATABLE_READ, Unit.Isolation.SERIALIZABLE);

    // A state's optional fields
    static final int LABELS = 1;
    static final int NEXT = 1 << 1;
    static final int FAULT = 1 << 2;
    static final int CAUSE = 1 << 3;
    static final int CANCELLING = 1 << 4;
    static final int REPEATS = 1 << 5;

    // A frame's optional fields, the common ones first so that their mask takes one byte
    static final int PHASE = 1;
    static final int VARIABLES = 1 << 1;
    static final int CHILDREN = 1 << 2;
    static final int WAITS = 1 << 3;
    static final int DATA = 1 << 4;
    static final int COUNTERS = 1 << 5;
    static final int STAGE = 1 << 6;
    static final int TRIES = 1 << 7;
    static final int UNDOS = 1 << 8;
    static final int OLD_VERSION = 1 << 9;

    // How a value is held
    static final int INLINE = 0;
    static final int PART = 1;
    static final int MEMBERS = 2;

    private StateFormat() {}
}
