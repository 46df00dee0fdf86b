package dev.lockstep.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Salted password hashes, written as {@code pbkdf2-sha512:ROUNDS:SALT:HASH}. */
public final class Passwords {
    /** For a password that a person chose. */
    public static final int SLOW = 210_000;
    /** For 128 random bits, which no number of guesses will find. */
    public static final int QUICK = 1;

    private static final Pattern HASH = Pattern.compile("pbkdf2-sha512:([1-9]\\d{0,6}):(\\p{XDigit}{32}):\\p{XDigit}+");

    private Passwords() {}

    public static String hash(String password, int rounds) {
        byte[] salt = new byte[16];
        new SecureRandom().nextBytes(salt);
        return hash(password, rounds, salt);
    }

    public static boolean matches(String password, String hash) {
        Matcher parts = HASH.matcher(hash);
        if (!parts.matches()) {
            return false;
        }
        String guess =
                hash(password, Integer.parseInt(parts.group(1)), HexFormat.of().parseHex(parts.group(2)));
        return MessageDigest.isEqual(guess.getBytes(UTF_8), hash.getBytes(UTF_8));
    }

    private static String hash(String password, int rounds, byte[] salt) {
        try {
            byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, rounds, 256))
                    .getEncoded();
            return "pbkdf2-sha512:" + rounds + ":" + HexFormat.of().formatHex(salt) + ":"
                    + HexFormat.of().formatHex(key);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has PBKDF2.", e);
        }
    }
}
