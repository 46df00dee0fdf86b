package dev.lockstep.web.api;

/** Each role may also read what its work needs, and {@link #ADMIN} may do everything. */
public final class Roles {
    public static final String VIEWER = "viewer";
    public static final String CLIENT = "client";
    public static final String OPERATOR = "operator";
    public static final String AUTHOR = "author";
    public static final String ADMIN = "admin";

    private Roles() {}
}
