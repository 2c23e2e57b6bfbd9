<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.zookeeper" level="ERROR"/>
  <logger name="org.apache.curator" level="ERROR"/>
  <logger name="org.apache.kafka" level="WARN"/>
  <logger name="org.apache.activemq" level="WARN"/>
  <root level="INFO">
    <appender-ref ref="console"/>
  </root>
</configuration>
