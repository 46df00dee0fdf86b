package dev.lockstep.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Properties;
import org.postgresql.plugin.AuthenticationPlugin;
import org.postgresql.plugin.AuthenticationRequestType;

/**
 * Takes a datasource's password as URL-encoded. WildFly rewrites {@code $$} and <code>${...}</code> in a password, at
 * two levels and with no escape that survives both. A URL opts in with {@code authenticationPluginClassName}.
 */
public final class EncodedPassword implements AuthenticationPlugin {
    private final String password;

    public EncodedPassword(Properties connection) {
        password = URLDecoder.decode(connection.getProperty("password", ""), UTF_8);
    }

    @Override
    public char[] getPassword(AuthenticationRequestType type) {
        return password.toCharArray();
    }
}
