# Kafka: a topic of votes, likes and adds to count, and a topic for notify to send events to.

Parameters:
  KafkaBrokers:
    Description: The bootstrap servers, as host:port,host:port. It needs a build with Kafka, `make dist KAFKA=1`.
    Type: String
    Default: ""
    AllowedPattern: ^([\w.-]+:\d+(,[\w.-]+:\d+)*)?$
  KafkaTopicIn:
    Description: The topic whose votes, likes and adds are counted. Reading starts at its oldest record. Empty this before you change the topic or the group.
    Type: String
    Default: ""
    AllowedPattern: ^[\w.-]{0,249}$
  KafkaTopicOut:
    Description: The topic that is sent each event.
    Type: String
    Default: ""
    AllowedPattern: ^[\w.-]{0,249}$
  KafkaSecretArn:
    Description: A Secrets Manager secret with the username and password, for SASL over TLS. Empty uses neither.
    Type: String
    Default: ""
    AllowedPattern: ^(arn:aws:secretsmanager:.+-\w{6})?$
  KafkaAuthentication:
    Description: With KafkaSecretArn, the SASL mechanism. BASIC_AUTH is PLAIN.
    Type: String
    Default: SASL_SCRAM_512_AUTH
    AllowedValues: [SASL_SCRAM_512_AUTH, SASL_SCRAM_256_AUTH, BASIC_AUTH]
  KafkaConsumerGroup:
    Description: The consumer group of Lambda's mapping. Empty is throng- and the stack's name. The login needs Read and Describe on it and on the topic, and DescribeConfigs on the cluster.
    Type: String
    Default: ""
    AllowedPattern: ^[\w.-]{0,200}$
  KafkaPollers:
    Description: Pollers of KafkaTopicIn that stand ready, billed by the hour. With 0, Lambda adds them over minutes.
    Type: Number
    Default: 0
    MinValue: 0
    MaxValue: 200
  KafkaSecurityGroupId:
    Description: With KafkaSubnetId1, the security group from which KafkaTopicIn is read.
    Type: String
    Default: ""
    AllowedPattern: ^(sg-\w+)?$

Rules:
  TopicsNeedBrokers:
    RuleCondition: !Or [!Not [!Equals [!Ref KafkaTopicIn, ""]], !Not [!Equals [!Ref KafkaTopicOut, ""]]]
    Assertions:
      - {Assert: !Not [!Equals [!Ref KafkaBrokers, ""]], AssertDescription: A Kafka topic needs KafkaBrokers.}
      - {Assert: !Not [!Equals [!Ref KafkaTopicIn, !Ref KafkaTopicOut]], AssertDescription: KafkaTopicIn and KafkaTopicOut must differ.}
  KafkaSubnetsNeedAGroup:
    RuleCondition: !Not [!Equals [!Ref KafkaSubnetId1, ""]]
    Assertions:
      - {Assert: !Not [!Equals [!Ref KafkaSecurityGroupId, ""]], AssertDescription: KafkaSubnetId1 needs KafkaSecurityGroupId.}

Conditions:
  HasKafkaIn: !Not [!Equals [!Ref KafkaTopicIn, ""]]
  HasKafkaOut: !Not [!Equals [!Ref KafkaTopicOut, ""]]
  HasKafkaSecret: !Not [!Equals [!Ref KafkaSecretArn, ""]]
  HasKafkaGroup: !Not [!Equals [!Ref KafkaConsumerGroup, ""]]
  HasKafkaPollers: !Not [!Equals [!Ref KafkaPollers, "0"]]
  NotifyNeedsKafkaSecret: !And [!Condition HasKafkaOut, !Condition HasKafkaSecret]
  KafkaNeedsAccess: !Or [!Condition HasKafkaSecret, !Condition HasKafkaSubnet1]

Definitions:
  NotifyVariables:
    THRONG_KAFKA_BROKERS: !Ref KafkaBrokers
    THRONG_KAFKA_TOPIC_OUT: !Ref KafkaTopicOut
    THRONG_KAFKA_SECRET_ARN: !Ref KafkaSecretArn
    THRONG_KAFKA_AUTHENTICATION: !Ref KafkaAuthentication
  NotifyGrants:
    - !If [NotifyNeedsKafkaSecret, !Use ReadsKafkaSecret, !Use Nothing]
    - !If [NotifyNeedsKafkaSecret, !Use DecryptsKafkaSecret, !Use Nothing]

  # These two close polls, which then wait for the topic.
  AdminVariables: {THRONG_KAFKA_TOPIC_IN: !Ref KafkaTopicIn}
  TickVariables: {THRONG_KAFKA_TOPIC_IN: !Ref KafkaTopicIn}

  KafkaSettings:
    Description: Counts the votes, likes and adds of a Kafka topic
    MemorySize: 1024
    Timeout: 120
    VpcConfig: !If
      - HasKafkaSubnet1
      - SubnetIds:
          - !Ref KafkaSubnetId1
          - !If [HasKafkaSubnet2, !Ref KafkaSubnetId2, !Use Nothing]
          - !If [HasKafkaSubnet3, !Ref KafkaSubnetId3, !Use Nothing]
        SecurityGroupIds: [!Ref KafkaSecurityGroupId]
      - !Use Nothing
  KafkaVariables:
    THRONG_KAFKA_BROKERS: !Ref KafkaBrokers
    THRONG_KAFKA_TOPIC_IN: !Ref KafkaTopicIn
    THRONG_KAFKA_SECRET_ARN: !Ref KafkaSecretArn
    THRONG_KAFKA_AUTHENTICATION: !Ref KafkaAuthentication
  KafkaGrants:
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:PartiQLInsert, dynamodb:UpdateItem]
      Resource: !Use MainArn
    - !Use AsksTick
    - !Use AppendsToLog
    # It looks for polls that wait for it, and at its mapping's state.
    - {Effect: Allow, Action: dynamodb:Scan, Resource: !Use AgendaArn}
    - {Effect: Allow, Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator], Resource: !Use AgendaStream}
    - {Effect: Allow, Action: [dynamodb:ListStreams, lambda:ListEventSourceMappings], Resource: "*"}
    # The mapping polls under the function's role too.
    - !If [HasKafkaSecret, !Use ReadsKafkaSecret, !Use Nothing]
    - !If [HasKafkaSecret, !Use DecryptsKafkaSecret, !Use Nothing]
    - !If
      - HasKafkaSubnet1
      - {Effect: Allow, Action: [ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcs], Resource: "*"}
      - !Use Nothing

Resources:
  # It has no zip of its own, since SAM wants every zip that a template names, used or not.
  KafkaFunction:
    Condition: HasKafkaIn
    Properties: {Code: {S3Bucket: !Ref CodeBucket, S3Key: !Sub "${CodePrefix}/ingest.zip"}}
  KafkaLogs: {Condition: HasKafkaIn}
  KafkaThrottlesAlarm: {Condition: HasKafkaIn}
  KafkaErrorsAlarm: {Condition: HasKafkaIn}
  KafkaRole:
    Condition: HasKafkaIn
    Properties: {ManagedPolicyArns: !If [HasKafkaSubnet1, !Use JoinsVpc, !Use Nothing]}

  # Its batches only wake the function, which reads the brokers itself.
  KafkaOnTopic:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasKafkaIn
    Properties:
      FunctionName: !Ref KafkaFunction
      SelfManagedEventSource: {Endpoints: {KafkaBootstrapServers: !Split [",", !Ref KafkaBrokers]}}
      Topics: [!Ref KafkaTopicIn]
      StartingPosition: TRIM_HORIZON
      SelfManagedKafkaEventSourceConfig:
        ConsumerGroupId: !If [HasKafkaGroup, !Ref KafkaConsumerGroup, !Sub "throng-${AWS::StackName}"]
      ProvisionedPollerConfig: !If [HasKafkaPollers, {MinimumPollers: !Ref KafkaPollers}, !Use Nothing]
      BatchSize: 10000
      MaximumBatchingWindowInSeconds: 1
      SourceAccessConfigurations: !If
        - KafkaNeedsAccess
        - - !If [HasKafkaSecret, {Type: !Ref KafkaAuthentication, URI: !Ref KafkaSecretArn}, !Use Nothing]
          - !If [HasKafkaSubnet1, {Type: VPC_SECURITY_GROUP, URI: !Sub "security_group:${KafkaSecurityGroupId}"}, !Use Nothing]
          - !Use KafkaSubnet1
          - !Use KafkaSubnet2
          - !Use KafkaSubnet3
        - !Use Nothing

  # These two have every partition read to its end: each minute, and at once when a poll is closed.
  KafkaEveryMinute:
    Type: AWS::Events::Rule
    Condition: HasKafkaIn
    Properties:
      ScheduleExpression: rate(1 minute)
      Targets: [{Id: kafka, Arn: !GetAtt KafkaFunction.Arn}]

  KafkaOnAgenda:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasKafkaIn
    Properties:
      FunctionName: !Ref KafkaFunction
      EventSourceArn: !Use AgendaStream
      StartingPosition: LATEST
      BatchSize: 1000
      MaximumRetryAttempts: 0
      FilterCriteria:
        Filters: [{Pattern: '{"eventName": ["INSERT", "MODIFY"], "dynamodb": {"Keys": {"sk": {"S": [{"prefix": "wake/poll/"}]}}}}'}]

  KafkaEveryMinutePermission:
    Type: AWS::Lambda::Permission
    Condition: HasKafkaIn
    Properties:
      FunctionName: !Ref KafkaFunction
      Action: lambda:InvokeFunction
      Principal: events.amazonaws.com
      SourceArn: !GetAtt KafkaEveryMinute.Arn

  KafkaEventInvokeConfig:
    Type: AWS::Lambda::EventInvokeConfig
    Condition: HasKafkaIn
    Properties: {FunctionName: !Ref KafkaFunction, Qualifier: $LATEST, MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}

  KafkaLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasKafkaIn
    Properties:
      Use: Alarm
      AlarmDescription: The Kafka topic has not been read to its end for minutes. No poll is certified until it is.
      MetricName: KafkaLagSeconds
      Statistic: Minimum
      EvaluationPeriods: 3
      Threshold: 90
      TreatMissingData: breaching

  KafkaMappingAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasKafkaIn
    Properties:
      Use: Alarm
      AlarmDescription: Lambda's mapping is off or cannot log in, so the topic is read only once a minute. The log of kafka names the cause.
      MetricName: KafkaMappingDown
      EvaluationPeriods: 3
      DatapointsToAlarm: 2

---
# The mapping takes each subnet by itself, so they cannot be one list.
ForEach: ["1", "2", "3"]

Parameters:
  KafkaSubnetId<Name>:
    Description: A subnet from which KafkaTopicIn is read, with a route to DynamoDB, Lambda, STS, Secrets Manager and any Kinesis log. With KafkaSubnetId1 empty, it uses no VPC.
    Type: String
    Default: ""
    AllowedPattern: ^(subnet-\w+)?$

Conditions:
  HasKafkaSubnet<Name>: !Not [!Equals [!Ref KafkaSubnetId<Name>, ""]]

Definitions:
  KafkaSubnet<Name>: !If
    - HasKafkaSubnet<Name>
    - {Type: VPC_SUBNET, URI: !Sub "subnet:${KafkaSubnetId<Name>}"}
    - !Use Nothing
