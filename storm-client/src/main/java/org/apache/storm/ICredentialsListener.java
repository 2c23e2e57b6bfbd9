package org.apache.storm;

import java.util.Map;

/** A spout or bolt that wants the topology's credentials. */
public interface ICredentialsListener {
    /** Called before {@code open} or {@code prepare}, and again whenever the credentials change. */
    void setCredentials(Map<String, String> credentials);
}
