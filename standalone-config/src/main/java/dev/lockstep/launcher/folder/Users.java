package dev.lockstep.launcher.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;

/** Who may log in to HTTP and the broker: the two files of WildFly's ApplicationRealm. */
public record Users(DataFolder folder) {
    public static final String ADMIN = "admin";
    public static final String ADMIN_PASSWORD_VARIABLE = "LOCKSTEP_ADMIN_PASSWORD";

    private static final String REALM = "ApplicationRealm";
    private static final String ALL_ROLES = "viewer,client,operator,author,admin";

    public void setAdmin(String password) throws IOException {
        set(ADMIN, password, ALL_ROLES);
    }

    /** Leaves the other users as they are. The roles are separated by commas. */
    public void set(String user, String password, String roles) throws IOException {
        String digest = digest(user + ":" + REALM + ":" + password);
        put("application-users.properties", "$REALM_NAME=" + REALM + "$", user, digest);
        put("application-roles.properties", "Each user's roles, of " + ALL_ROLES, user, roles);
    }

    private void put(String name, String comment, String user, String value) throws IOException {
        Path file = folder.configuration().resolve(name);
        Map<String, String> users = PrivateFiles.readProperties(file);
        users.put(user, value);
        PrivateFiles.writeProperties(file, comment, users);
    }

    /** The realm's own format. It is checked at every call, so it must be quick. */
    private static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has MD5.", e);
        }
    }
}
