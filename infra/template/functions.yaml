# What every function has. Its own settings and grants are in requests.yaml or in a file of its name.

Parameters:
  CodeBucket:
    Description: The S3 bucket, in this Region, that holds the functions' zips. Releases stay there until you delete them.
    Type: String
  CodePrefix:
    Description: Their folder in it. Give each build a folder of its own.
    Type: String
    AllowedPattern: ^[\w./-]{0,39}\w$
  PreviousCodePrefix:
    Description: The folder of the build before, for rolling back.
    Type: String
    Default: ""
  Architecture:
    Description: The processor that the functions were built for.
    Type: String
    AllowedValues: [arm64, x86_64]
  Release:
    Description: Any text. Changing it restarts the request functions.
    Type: String
    Default: first
  Tracing:
    Description: Whether Lambda sends a sample of invocations to X-Ray.
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]

Conditions:
  IsTraced: !Equals [!Ref Tracing, "true"]

Definitions:
  Function:
    Runtime: provided.al2023
    Handler: bootstrap
    Architectures: [!Ref Architecture]
    MemorySize: 256
    # Handlers keep far shorter deadlines of their own. This one ends before the gateway's 30 s.
    Timeout: 29
    TracingConfig: {Mode: !If [IsTraced, Active, PassThrough]}
  JoinsVpc: [!Sub "arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaENIManagementAccess"]

Outputs:
  PreviousCodePrefix:
    Description: What a rollback would return to
    Value: !Sub s3://${CodeBucket}/${PreviousCodePrefix}

---
ForEach: [Vote, Decrement, Count, Read, Admin, Tick, Recount, Ingest, Deliver, Notify, Kafka]

Parameters:
  <Name>ReservedConcurrency:
    Description: Environments that are set aside for <name>, and the most that it may have. 0 shares the account's. Set it for tick and the consumers, or a crowd can delay them.
    Type: Number
    Default: 0
    MinValue: 0

Conditions:
  <Name>IsReserved: !Not [!Equals [!Ref <Name>ReservedConcurrency, "0"]]

Definitions:
  <Name>Settings:
    Use: Function
    Code: {S3Bucket: !Ref CodeBucket, S3Key: !Sub "${CodePrefix}/<name>.zip"}
    Role: !GetAtt <Name>Role.Arn
    # WARN drops Lambda's own three lines for each invocation, which outweigh our one.
    LoggingConfig: {LogGroup: !Ref <Name>Logs, LogFormat: JSON, ApplicationLogLevel: INFO, SystemLogLevel: WARN}
    Environment: {Variables: !Use <Name>Variables}
  <Name>Variables:
    THRONG_STACK: !Ref AWS::StackName
    THRONG_TABLE: !Use MainName
    THRONG_ORDERS_TABLE: !Use OrdersName
    THRONG_AGENDA_TABLE: !Use AgendaName
    THRONG_LOG_STREAM: !If [HasLog, !Ref Log, ""]
  # A transaction needs the permission of each action in it, and none of its own.
  # A put to the agenda is how a function asks tick to look after something.
  <Name>Grants:
    - {Effect: Allow, Action: [logs:CreateLogStream, logs:PutLogEvents], Resource: !GetAtt <Name>Logs.Arn}
    - !If [IsTraced, {Effect: Allow, Action: [xray:PutTraceSegments, xray:PutTelemetryRecords], Resource: "*"}, !Use Nothing]
    - !If
      - HasKey
      - Effect: Allow
        Action: [kms:Decrypt, kms:GenerateDataKey]
        Resource: !Ref KmsKeyArn
        Condition:
          StringEquals:
            kms:ViaService:
              - !Sub dynamodb.${AWS::Region}.amazonaws.com
              - !Sub kinesis.${AWS::Region}.amazonaws.com
              - !Sub logs.${AWS::Region}.amazonaws.com
              - !Sub s3.${AWS::Region}.amazonaws.com
      - !Use Nothing
  <Name>Alarm:
    Use: Alarm
    Namespace: AWS/Lambda
    Dimensions: [{Name: FunctionName, Value: !Ref <Name>Function}]

Resources:
  <Name>Function:
    Type: AWS::Lambda::Function
    Properties:
      Use: <Name>Settings
      ReservedConcurrentExecutions: !If [<Name>IsReserved, !Ref <Name>ReservedConcurrency, !Use Nothing]

  <Name>Logs:
    Type: AWS::Logs::LogGroup
    Properties: {Use: LogGroup, LogGroupName: !Sub "/throng/${AWS::StackName}/<name>"}

  <Name>Role:
    Type: AWS::IAM::Role
    Properties:
      Use: LambdaRole
      Policies:
        - PolicyName: <name>
          PolicyDocument: {Version: "2012-10-17", Statement: !Use <Name>Grants}

  <Name>ThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      Use: <Name>Alarm
      AlarmDescription: Lambda refused to run <name>. It, or the account, is short of concurrency.
      MetricName: Throttles

  <Name>ErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      Use: <Name>Alarm
      AlarmDescription: A run of <name> crashed, failed or timed out. Its log names the cause.
      MetricName: Errors

---
ForEach: [Sql, Webhook, Kafka]

Definitions:
  Reads<Name>Secret: {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref <Name>SecretArn}
  # For a secret under a key of your own, whichever that is.
  Decrypts<Name>Secret:
    Effect: Allow
    Action: kms:Decrypt
    Resource: !Sub "arn:${AWS::Partition}:kms:${AWS::Region}:*:key/*"
    Condition:
      StringEquals:
        kms:ViaService: !Sub "secretsmanager.${AWS::Region}.amazonaws.com"
        kms:EncryptionContext:SecretARN: !Ref <Name>SecretArn
