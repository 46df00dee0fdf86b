package dev.lockstep.runtime.engine;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.runtime.instances.InstanceId;
import jakarta.ejb.ApplicationException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The engine will not do what was asked. The message is for the caller, and says why. */
@ApplicationException(rollback = true)
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Each with its HTTP status, which replies over JMS carry too. */
    public enum Kind {
        MALFORMED(400, "Malformed request"),
        FORBIDDEN(403, "Not allowed"),
        NOT_FOUND(404, "Not found"),
        CONFLICT(409, "Conflict"),
        BUSY(409, "Instance is busy"),
        STALE(412, "Instance has changed"),
        TOO_LARGE(413, "Too large"),
        INVALID(422, "Invalid content"),
        INBOX_FULL(429, "Inbox is full"),
        UNAVAILABLE(503, "Unavailable");

        private final int status;
        private final String title;

        Kind(int status, String title) {
            this.status = status;
            this.title = title;
        }

        public int status() {
            return status;
        }
    }

    private final Kind kind;
    private final String detail;
    private final transient Map<String, Object> members = new LinkedHashMap<>();

    public Refusal(Kind kind, String detail) {
        super(detail, null, false, false);
        this.kind = kind;
        this.detail = detail;
    }

    public static Refusal invalid(String detail) {
        return new Refusal(Kind.INVALID, detail);
    }

    public static Refusal invalid(BadValue cause) {
        return new Refusal(
                cause instanceof TooLarge ? Kind.TOO_LARGE : Kind.INVALID, String.valueOf(cause.getMessage()));
    }

    public static Refusal notFound(String detail) {
        return new Refusal(Kind.NOT_FOUND, detail);
    }

    public static Refusal noInstance(String id) {
        return notFound("No instance has the id '" + id + "'.");
    }

    public static Refusal conflict(String detail) {
        return new Refusal(Kind.CONFLICT, detail);
    }

    public static Refusal busy(@Nullable InstanceId id) {
        return new Refusal(
                Kind.BUSY,
                (id == null ? "The instance" : "Instance " + id) + " is in another turn. Nothing was done; try again.");
    }

    public static Refusal stale(InstanceId id, long expected, long actual) {
        return new Refusal(Kind.STALE, "Instance %s is at revision %d, not %d.".formatted(id, actual, expected));
    }

    public static Refusal unavailable(@Nullable String reason, boolean inDoubt) {
        return new Refusal(
                Kind.UNAVAILABLE,
                "The engine cannot take this now" + (reason == null ? "" : " (" + reason + ")")
                        + (inDoubt
                                ? ". It may have been done: repeat it with the same key or message id to be sure."
                                : ". Nothing was done; try again."));
    }

    public Refusal with(String member, Object value) {
        members.put(member, value);
        return this;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return detail;
    }

    public Map<String, Object> members() {
        return members;
    }

    /** Whether the same request may succeed later with nothing mended. */
    public boolean isPassing() {
        return kind == Kind.BUSY || kind == Kind.UNAVAILABLE;
    }

    /** As RFC 9457 has it. */
    public Map<String, Object> toProblem() {
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put(
                "type",
                "urn:lockstep:" + kind.name().toLowerCase(java.util.Locale.ROOT).replace('_', '-'));
        problem.put("title", kind.title);
        problem.put("status", (long) kind.status);
        problem.put("detail", detail);
        problem.putAll(members);
        return problem;
    }
}
