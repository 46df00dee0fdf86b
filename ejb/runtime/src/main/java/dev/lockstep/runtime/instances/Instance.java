package dev.lockstep.runtime.instances;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Identity;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.storage.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One run of a workflow, as one row.
 *
 * <p>It is born {@code running}, which means due now, and any node may give it a turn. A turn leaves it running, or
 * {@code waiting} for a time or a message, or {@code faulted} until an operator acts, or ended. An operator may hold it
 * {@code suspended}. Each turn adds one to the revision, and a save of any other revision than the one read is refused.
 * All that is needed to suspend, terminate or fault it is in columns, so those work when the state cannot be read.
 */
public class Instance {
    /** How many units run one by one after a failure, before turns may cover many again. */
    private static final short CAREFUL_UNITS = 64;

    private static final Duration PLACE_KEPT = Duration.ofMillis(250);
    private static final int LABEL_LENGTH = 600;
    private static final long FIRST_SETBACK_MILLIS = 10;
    private static final long LONGEST_SETBACK_MILLIS = 5000;

    UUID id;

    @Nullable
    UUID parentId;

    long revision;
    long movedAt;
    long historySize;
    Instant startedAt;

    @Nullable
    Instant endedAt;

    @Nullable
    Instant dueAt;

    @Nullable
    Instant purgeAt;

    int version;
    int unread;
    short depth;
    short careful;
    short setbacks;
    boolean awaited;
    String status;
    String workflow;

    @Nullable
    String key;

    String startedBy;

    @Nullable
    String setback;

    @Nullable
    String errorType;

    byte @Nullable [] error;
    String @Nullable [] steps;
    String @Nullable [] labels;
    byte[] state;

    /** Whether notices were waiting when the row was read. */
    boolean noticed;

    public Instance(
            InstanceId id,
            Deployed deployed,
            @Nullable String key,
            String startedBy,
            @Nullable Instance parent,
            Instant now) {
        this.id = id.uuid();
        this.workflow = deployed.name();
        this.version = deployed.version();
        this.key = key;
        this.startedBy = startedBy;
        this.parentId = parent == null ? null : parent.id;
        this.depth = (short) (parent == null ? 0 : parent.depth + 1);
        this.startedAt = now;
        this.dueAt = now;
        this.status = Status.RUNNING.label();
        this.state = new byte[0];
    }

    Instance(ResultSet row) throws SQLException {
        id = row.getObject("id", UUID.class);
        parentId = row.getObject("parent_id", UUID.class);
        revision = row.getLong("revision");
        movedAt = row.getLong("moved_at");
        historySize = row.getLong("history_size");
        startedAt = Objects.requireNonNull(Columns.instant(row, "started_at"));
        endedAt = Columns.instant(row, "ended_at");
        dueAt = Columns.instant(row, "due_at");
        purgeAt = Columns.instant(row, "purge_at");
        version = row.getInt("version");
        unread = row.getInt("unread");
        depth = row.getShort("depth");
        careful = row.getShort("careful");
        setbacks = row.getShort("setbacks");
        awaited = row.getBoolean("awaited");
        status = row.getString("status");
        workflow = row.getString("workflow");
        key = row.getString("key");
        startedBy = row.getString("started_by");
        setback = row.getString("setback");
        errorType = row.getString("error_type");
        error = row.getBytes("error");
        steps = Columns.texts(row, "steps");
        labels = Columns.texts(row, "labels");
        state = row.getBytes("state");
        noticed = row.getBoolean("noticed");
    }

    public InstanceId id() {
        return new InstanceId(id);
    }

    public Identity identity() {
        return new Identity(id.toString(), key, startedBy);
    }

    public @Nullable InstanceId parent() {
        return parentId == null ? null : new InstanceId(parentId);
    }

    public String workflow() {
        return workflow;
    }

    public int version() {
        return version;
    }

    public @Nullable String key() {
        return key;
    }

    /** 0 until the first save. */
    public long revision() {
        return revision;
    }

    /** The revision at which the state last changed. */
    public long movedAt() {
        return movedAt;
    }

    public int depth() {
        return depth;
    }

    public Status status() {
        return Status.valueOf(status.toUpperCase(Locale.ROOT));
    }

    public @Nullable Instant dueAt() {
        return dueAt;
    }

    public @Nullable WorkflowError error() {
        return error == null ? null : Errors.decode(error);
    }

    /** Messages in the inbox, but for those whose notice has not been read yet. */
    public int unread() {
        return unread;
    }

    public boolean hasNotices() {
        return noticed;
    }

    public boolean isAwaited() {
        return awaited;
    }

    public boolean isCareful() {
        return careful > 0;
    }

    public void addUnread(int count) {
        unread += count;
    }

    public void markAwaited() {
        awaited = true;
    }

    public void moveTo(Deployed deployed) {
        version = deployed.version();
    }

    public void goCarefully() {
        careful = CAREFUL_UNITS;
    }

    public void ranAlone() {
        careful = (short) Math.max(0, careful - 1);
        setbacks = 0;
    }

    public void wake(Instant now) {
        become(Status.RUNNING, now);
    }

    public void suspend() {
        become(Status.SUSPENDED, null);
    }

    public void terminate() {
        become(Status.TERMINATED, null);
    }

    /** A fault of the engine's own, of which the state knows nothing. */
    public void fault(WorkflowError cause) {
        become(Status.FAULTED, null);
        setError(cause);
    }

    /** Waits out trouble that will pass: longer each time, and not in step with others that met the same trouble. */
    public void setBack(String reason, Instant now) {
        long longest = Math.min(LONGEST_SETBACK_MILLIS, FIRST_SETBACK_MILLIS << setbacks);
        setbacks = (short) Math.min(setbacks + 1, 20);
        become(Status.WAITING, now.plusMillis(ThreadLocalRandom.current().nextLong(longest / 2, longest + 1)));
        setback = reason;
    }

    /** Takes status, due time and error from where the interpreter stopped. */
    public void follow(Execution execution, Instant now) {
        Status reached = execution.status();
        become(
                reached,
                reached == Status.RUNNING ? placeInLine(now) : reached == Status.WAITING ? execution.dueAt() : null);
        setError(execution.error());
    }

    /** Takes the saved state, and what lists are searched by. */
    public void keep(byte[] saved, Execution execution) {
        state = saved;
        movedAt = revision + 1;
        steps = orNull(execution.liveSteps().stream().distinct().toArray(String[]::new));
        labels = orNull(execution.labels().entrySet().stream()
                .map(label -> searchable(label.getKey() + ":" + label.getValue()))
                .toArray(String[]::new));
    }

    public void markEnded(Instant now, @Nullable Duration retain) {
        if (endedAt == null) {
            endedAt = now;
            purgeAt = retain == null ? null : now.plus(retain);
            steps = null;
        }
    }

    /** An index entry has a size limit, so labels are searched by their beginning. */
    static String searchable(String label) {
        return Columns.storable(label.length() <= LABEL_LENGTH ? label : label.substring(0, LABEL_LENGTH));
    }

    /** An instance that runs on keeps its due time for a while: a save that changes no indexed column is far cheaper. */
    private Instant placeInLine(Instant now) {
        return dueAt != null && !dueAt.isAfter(now) && now.isBefore(dueAt.plus(PLACE_KEPT)) ? dueAt : now;
    }

    private void become(Status next, @Nullable Instant due) {
        status = next.label();
        dueAt = due;
        setback = null;
    }

    private void setError(@Nullable WorkflowError cause) {
        error = cause == null ? null : Errors.encode(cause);
        errorType = cause == null ? null : cause.type();
    }

    private static String @Nullable [] orNull(String[] texts) {
        return texts.length == 0 ? null : texts;
    }
}
