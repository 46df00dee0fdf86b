package dev.lockstep.web.api;

/** Each role may also read what its work needs, and {@link #ADMIN} may do everything. */
final class Roles {
    static final String VIEWER = "viewer";
    static final String CLIENT = "client";
    static final String OPERATOR = "operator";
    static final String AUTHOR = "author";
    static final String ADMIN = "admin";

    private Roles() {}
}
